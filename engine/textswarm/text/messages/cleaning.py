"""One text's message, and what was left out of it."""

import re
from itertools import groupby
from typing import NamedTuple

import regex

from textswarm.text.messages import cues
from textswarm.text.messages.lines import line_kinds

_LINE_END = re.compile(r"\r\n?|<br ?/?>|</(?:p|div)>", re.IGNORECASE)
_HINT = re.compile(
    "|".join(["\n", "\r", "@", *(re.escape(hint) for _, hints, _ in cues.PASSAGES for hint in hints)])
)
_SAYS_SOMETHING = regex.compile(r"[\p{L}\p{Extended_Pictographic}]")
_MOST_PASSES = 5  # taking one part away may lay another bare
_LAST_RESORT = (cues.QUOTED, cues.LOG, cues.REPEATED)  # these are the message where there is no other


class Habits(NamedTuple):
    """What only a whole file shows. Later files are cleaned by the same."""

    boilerplate: frozenset[str] = frozenset()  # lines, by their keys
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
        if not _HINT.search(found.message.lower()) or not (further := _once(found.message, habits)).left_out:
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
    lower = text.lower()
    handles = [(cues.HANDLE, ("@",), cues.AT_NAME)] if habits.has_handles else []
    for kind, hints, pattern in (*cues.PASSAGES, *handles):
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
