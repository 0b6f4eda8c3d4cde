"""One text's message, and what was left out of it."""

import re
from itertools import groupby
from typing import NamedTuple

import regex

from textswarm.text.messages import cues
from textswarm.text.messages.lines import MOST_SIGNATURE_LINES, key_of, line_kinds
from textswarm.text.messages.passages import AT_NAME, FULL_HANDLE, PASSAGES

_LINE_END = re.compile(
    r"(?:_x000D_|\r)\n?|(?i:<br ?/?>|</?(?:p|div)(?: [^<>]*)?>)|(?:\\[rn]){1,8}(?<=n)(?=[A-Z>])"
)
_HINT = re.compile(
    "|".join(
        [
            "\n",
            "\r",
            "@",
            r"\\n",
            "_x000d_",
            *(re.escape(hint) for _, hints, _ in PASSAGES for hint in hints),
        ]
    )
)
_SAYS_SOMETHING = regex.compile(r"[\p{L}\p{Extended_Pictographic}]")
_SENTENCE_END = re.compile(r"(?<=[^\W\d_]{3}[.!?]) +|(?<=[。！？])(?=.)")
_MOST_PASSES = 5  # taking one part away may lay another bare
_LAST_RESORT = (cues.QUOTED, cues.LOG, cues.REPEATED)  # these are the message where there is no other


class Habits(NamedTuple):
    """What only a whole file shows. Later files are cleaned by the same."""

    boilerplate: frozenset[str] = frozenset()  # lines, endings and handles with a surname, by their keys
    has_handles: bool = False


NO_HABITS = Habits()


class Cleaned(NamedTuple):
    message: str  # "" for a text that has none, such as a placeholder
    left_out: tuple[tuple[str, str], ...] = ()  # each part's kind, and the part


def message_of(text: str, habits: Habits = NO_HABITS) -> str:
    return cleaned(text, habits).message


def cleaned(text: str, habits: Habits = NO_HABITS) -> Cleaned:
    """A text with nothing to leave out comes back to the letter. So does a message that is cleaned again."""
    found = Cleaned(text)
    for _ in range(_MOST_PASSES):
        may_have = habits.boilerplate or _HINT.search(found.message.lower())
        if not may_have or not (further := _once(found.message, habits)).left_out:
            break
        found = Cleaned(further.message, found.left_out + further.left_out)
    return found


def _once(text: str, habits: Habits) -> Cleaned:
    for spared in ((), _LAST_RESORT):
        found = _without(text, habits, spared)
        if not found.left_out or _SAYS_SOMETHING.search(found.message):
            return found
    return Cleaned("", found.left_out)


def _without(text: str, habits: Habits, spared: tuple[str, ...]) -> Cleaned:
    left_out: list[tuple[str, str]] = []
    text = _LINE_END.sub("\n", text)
    if habits.boilerplate:
        text = _without_known(text, habits.boilerplate, left_out)
    lower = text.lower()
    handles = [(cues.HANDLE, ("@",), AT_NAME)] if habits.has_handles else []
    for kind, hints, pattern in (*PASSAGES, *handles):
        if kind not in spared and any(hint in lower for hint in hints):
            parts = [(kind, found[0].strip()) for found in pattern.finditer(text)]
            text = pattern.sub(" ", text) if parts else text
            left_out += parts
    if "\n" in text:
        lines, kept = text.split("\n"), []
        kinds = ["" if kind in spared else kind for kind in line_kinds(lines, habits.boilerplate)]
        for kind, run in groupby(zip(kinds, lines, strict=True), key=lambda pair: pair[0]):
            part = "\n".join(line for _, line in run)
            if kind and part.strip():
                left_out.append((kind, part.strip()))
            else:
                kept.append(part)
        text = "\n".join(kept)
    if not left_out:
        return Cleaned(text)
    tidy = "\n".join(" ".join(line.split()) for line in text.split("\n"))
    return Cleaned(re.sub(r"\n{3,}", "\n\n", tidy).strip(), tuple(left_out))


def endings(text: str) -> list[int]:
    """Where each sentence of the last line starts, but for its first."""
    return [gap.end() for gap in _SENTENCE_END.finditer(text, text.rfind("\n") + 1)][-MOST_SIGNATURE_LINES:]


def _without_known(text: str, known: frozenset[str], left_out: list[tuple[str, str]]) -> str:
    if start := next((start for start in endings(text) if key_of(text[start:]) in known), 0):
        left_out.append((cues.REPEATED, text[start:]))
        text = text[:start]
    for handle in FULL_HANDLE.finditer(text) if "@" in text else ():
        if key_of(handle[0]) in known:
            left_out.append((cues.HANDLE, handle[0]))
            text = text.replace(handle[0], " ", 1)
    return text
