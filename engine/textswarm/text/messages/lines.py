"""Which lines of a text are not its message."""

import re
from collections.abc import Collection
from itertools import groupby

from textswarm.text.messages import cues
from textswarm.text.privacy import find_details

_LONGEST_LINE = 400  # a longer one is looked at only so far
MOST_SIGNATURE_LINES = 12


def line_kinds(lines: list[str], boilerplate: Collection[str]) -> list[str]:
    """For each line, the kind of thing that it is; "" for a line of the message."""
    lines = [line.strip()[:_LONGEST_LINE] for line in lines]
    kinds = [""] * len(lines)
    for mark in (_mark_headers, _mark_quotes, _mark_logs, _mark_template, _mark_signature):
        mark(lines, kinds)
    if boilerplate:
        for at, line in enumerate(lines):
            if not kinds[at] and key_of(line) in boilerplate:
                kinds[at] = cues.REPEATED
    return kinds


def key_of(line: str) -> str:
    """What is the same wherever a line of boilerplate recurs."""
    return re.sub(r"\d+", "0", " ".join(line.strip()[:_LONGEST_LINE].casefold().split()))


def has_contact(line: str) -> bool:
    return " | " in line or "www." in line or "://" in line or bool(find_details(line))


def is_titled(line: str) -> bool:
    """Whether most words start with a capital, as in a name or an address, and yet it is not shouted."""
    words = re.findall(r"[^\W\d_]{3,}", line)
    return len(words) > 1 and sum(word.istitle() for word in words) >= 0.7 * len(words)


def _mark_headers(lines: list[str], kinds: list[str]) -> None:
    """Headers that open a text or a forwarded one are dropped alone. Later ones open an earlier e-mail."""
    opens, at = True, 0
    while at < len(lines):
        end = at
        while end < len(lines) and (cues.HEADER.match(lines[end]) or cues.SUBJECT.match(lines[end])):
            end += 1
        run = lines[at:end]
        # "From: London" above "To: Leeds" is a journey.
        if any(map(cues.FROM.match, run)) and len(run) >= (2 if any("@" in line for line in run) else 3):
            for place in range(at, end if opens else len(lines)):
                kinds[place] = "" if opens and cues.SUBJECT.match(lines[place]) else cues.QUOTED
            if not opens:
                return
        if cues.FORWARDED.fullmatch(lines[at]):
            opens, kinds[at] = True, cues.QUOTED
        elif lines[at]:
            opens = False
        at = max(end, at + 1)


def _mark_quotes(lines: list[str], kinds: list[str]) -> None:
    before, is_list = 0, False  # ">" is a bullet after "Problems:"
    for at, line in enumerate(lines):
        if not cues.QUOTE.fullmatch(line):
            if line:
                before, is_list = at, line.endswith(":") and not cues.WROTE.fullmatch(line)
        elif not is_list:
            kinds[at] = cues.QUOTED
            if lines[before].endswith(":"):
                kinds[before] = cues.QUOTED


def _mark_logs(lines: list[str], kinds: list[str]) -> None:
    """One such line may be what the text is about. Several in a row were pasted."""
    is_log = [bool(cues.LOG_LINE.fullmatch(line)) for line in lines]
    for at in range(1, len(lines) - 1):  # Python shows a line of source under each frame
        is_log[at] |= is_log[at - 1] and lines[at - 1].startswith('File "')
    for logged, places in groupby(range(len(lines)), is_log.__getitem__):
        if logged and len(run := list(places)) > 1:
            for at in run:
                kinds[at] = kinds[at] or cues.LOG


def _mark_template(lines: list[str], kinds: list[str]) -> None:
    asking = [bool(cues.ASKING_HEADING.fullmatch(line)) for line in lines]
    headings = [bool(cues.HEADING.fullmatch(line)) for line in lines]
    is_form = any(asking) or any(headings)
    fields = [at for at, line in enumerate(lines) if cues.FIELD.fullmatch(line)]
    for at in fields if len(fields) > 1 else ():
        kinds[at] = kinds[at] or cues.TEMPLATE
    in_setup = False
    for at, line in enumerate(lines):
        is_setup = is_form and (headings[at] or line.endswith(":")) and cues.SETUP_HEADING.fullmatch(line)
        if is_setup or headings[at] or asking[at]:
            in_setup = bool(is_setup)
        is_setting = in_setup and (len(line.split()) <= 4 or line.startswith(("-", "*")))
        if is_setup or is_setting or asking[at] or (is_form and cues.FORM_LINE.fullmatch(line)):
            kinds[at] = kinds[at] or cues.TEMPLATE


def _mark_signature(lines: list[str], kinds: list[str]) -> None:
    left = [at for at, line in enumerate(lines) if line and not kinds[at]]
    for at in left[:-1][:2]:  # a subject may come before it
        if cues.GREETING.fullmatch(lines[at]):
            kinds[at] = cues.SIGNATURE
            left.remove(at)
    for place in range(max(1, len(left) - MOST_SIGNATURE_LINES), len(left)):
        rest = [lines[at] for at in left[place:]]
        if _opens_signature(rest, after_gap=not lines[left[place] - 1]):
            for at in left[place:]:
                if cues.AFTERTHOUGHT.fullmatch(lines[at]):
                    break
                kinds[at] = cues.SIGNATURE
            return


def _opens_signature(rest: list[str], after_gap: bool) -> bool:
    first, *others = rest
    if cues.FAREWELL.fullmatch(first) or (after_gap and cues.THANKS_AND_NAME.fullmatch(first)):
        return True
    if cues.THANKS.fullmatch(first):
        is_marked = first == "--" or first.endswith(",")  # then even a name in small letters will do
        is_brief = all(len(line.split()) <= 3 and line[-1] not in ".!?" for line in others)
        is_named = bool(others and (cues.NAME.fullmatch(others[0]) or (is_marked and is_brief)))
        return is_named or (first == "--" and after_gap)
    # With no farewell, it takes a full name and a job or an address, and no sentence between them.
    if " " in first and cues.NAME.fullmatch(first):
        for line in others:
            if line.endswith((".", "!", "?")) or len(line.split()) > 12:
                break
            if has_contact(line) or (after_gap and is_titled(line) and cues.ROLE.fullmatch(line)):
                return True
    return False
