"""What no rule can tell from one text: a firm's footer, a form's headings, and whether "@x" is a handle."""

from collections import Counter
from collections.abc import Collection, Iterable

from textswarm.text.messages import cues
from textswarm.text.messages.cleaning import Habits, cleaned, message_of
from textswarm.text.messages.lines import MOST_SIGNATURE_LINES, has_contact, key_of

FEWEST_TEXTS = 4  # different messages that must have a line
MOST_TEXTS = 20_000
LONG_LINE = 12  # words
HANDLE_SHARE = 0.01


def learn_habits(texts: Collection[str]) -> Habits:
    """`texts` are distinct."""
    with_handles = sum("@" in text and bool(cues.AT_NAME.search(text)) for text in texts)
    return Habits(_boilerplate(texts), with_handles > HANDLE_SHARE * len(texts))


def left_out_parts(texts: Iterable[str]) -> Counter[tuple[str, str]]:
    """Each part that is not the message, with its kind first, and how many of the texts have it."""
    distinct = Counter(texts)
    habits = learn_habits(distinct)
    parts: Counter[tuple[str, str]] = Counter()
    for text, count in distinct.items():
        for part in dict.fromkeys(cleaned(text, habits).left_out):
            parts[part] += count
    return parts


def _boilerplate(texts: Collection[str]) -> frozenset[str]:
    """Repeating is not enough, since people repeat each other: a line needs the place and the look too."""
    several = sorted({text for text in texts if "\n" in text or "\r" in text or "<br" in text})
    messages = {message_of(text) for text in several[:: len(several) // MOST_TEXTS + 1]}
    split = [[line.strip() for line in message.split("\n") if line.strip()] for message in sorted(messages)]
    split = [lines for lines in split if len(lines) > 1]
    written = {key_of(line): line for lines in split for line in lines}
    keyed = {tuple(map(key_of, lines)) for lines in split}
    counts = Counter(key for keys in keyed for key in set(keys))
    repeated = {key: written[key] for key, count in counts.items() if count >= FEWEST_TEXTS}
    headings = {key for key, line in repeated.items() if _is_heading(line)}
    # A form's own sentences are in nearly every text that has a form, and in no other.
    forms = [keys for keys in keyed if not headings.isdisjoint(keys)]
    in_forms = Counter(key for keys in forms for key in set(keys))
    headings |= {key for key in repeated if counts[key] == in_forms[key] >= max(0.9 * len(forms), 10)}
    bodies = {tuple(key for key in keys if key not in headings) for keys in keyed}
    return frozenset(headings | _footers(bodies - {()}, repeated))


def _is_heading(line: str) -> bool:
    return bool(cues.HEADING.fullmatch(line)) or line.endswith((":", "：")) or line.startswith(("- [", "* ["))


def _footers(texts: set[tuple[str, ...]], repeated: dict[str, str]) -> set[str]:
    """Repeated lines that close texts, never open one, and follow several different messages."""
    closing = repeated.keys() - {keys[0] for keys in texts}
    followed: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
    for keys in texts:
        start = len(keys)
        while keys[start - 1] in closing and len(keys) - start < MOST_SIGNATURE_LINES:
            start -= 1
            followed.setdefault(keys[start:], set()).add(keys[:start])
    footers: set[str] = set()
    for block, messages in followed.items():
        wordy = [message for message in messages if sum(len(key.split()) for key in message) >= 3]
        if len(wordy) >= FEWEST_TEXTS and _looks_like_footer([repeated[key] for key in block]):
            footers.update(block)
    return footers


def _looks_like_footer(lines: list[str]) -> bool:
    first = lines[0]
    if len(lines) > 1 and " " in first and cues.NAME.fullmatch(first):
        return True
    is_sentence = first.endswith((".", "!", "?"))
    return (
        len(first.split()) >= LONG_LINE
        or has_contact(first)
        or (not is_sentence and any(map(has_contact, lines)))
    )
