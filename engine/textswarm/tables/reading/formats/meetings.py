"""A meeting as plain text: Zoom's captions and chat, and the transcripts of Teams, Otter and their like."""

import re
from collections.abc import Iterator
from itertools import pairwise

from textswarm.core.errors import TextswarmError
from textswarm.tables.reading.formats.messages import entries, first_entries, left_out, message_table
from textswarm.tables.reading.grid import Parsed
from textswarm.tables.reading.options import Limits, ReadOptions

_TIME = r"(?P<time>\d{1,2}(?::\d\d){1,2})(?:[.,]\d{1,3})?"
_NAME = r"[^\s:\[\]][^:\t\[\]]{0,59}?"
_SPEAKER = rf"(?P<speaker>{_NAME})"
_HEADS = [
    re.compile(head)
    for head in (
        # 10:02:03 From Ann to Everyone: text
        rf"(?:(?P<date>\d{{4}}-\d\d-\d\d) )?{_TIME}\s+(?:From|Von|De|Da|Van)\s+(?P<sender>{_NAME})"
        rf"(?:\s+(?i:to|an|à|a|para|aan)\s+(?P<to>{_NAME}))?\s*:",
        rf"{_TIME}\t(?P<sender>{_NAME}):\t",  # the chat of a cloud recording
        rf"\[{_SPEAKER}\]\s+{_TIME}\s*$",  # [Ann] 10:02:03
        rf"(?:[\[(]|(?=\d+:\d\d:)){_TIME}[\])]?\s+(?:-\s)?{_SPEAKER}:(?:\s|$)",  # [00:02:03] Ann: text
        rf"{_SPEAKER}\s[\[(]{_TIME}[\])](?::|\s*$)",  # Ann (02:03): text
        rf"{_SPEAKER}(?:\s{{2,9}}|\t){_TIME}\s*$",  # Ann   2:03
    )
]
_MOST_LINES = 5  # of a usual turn; a list of texts in which a few have a time has longer runs
_REACTION = re.compile(r'(?:Reacted to|Removed an? \S+ reaction from) ".*"(?: with \S+)?', re.DOTALL)
_QUOTED = re.compile(r'Replying to ".*"\n')


def _head(text: str) -> re.Pattern[str] | None:
    """People speak again, the clock runs forward, and something is said."""
    for head in _HEADS:
        found = first_entries(text, head)
        people = {fields.get("speaker") or fields["sender"] for fields, _ in found}
        times = [fields["time"].zfill(8).replace(":", "0") for fields, _ in found]
        forward = sum(earlier <= later for earlier, later in pairwise(times))
        repeats = len(people) < len(found) or "sender" in head.groupindex
        spoken = [said for _, said in found if said and said.count("\n") < _MOST_LINES]
        if found and repeats and min(forward + 1, len(spoken)) >= 0.8 * len(found):
            return head
    return None


def recognises(text: str) -> bool:
    return _head(text) is not None


def read(text: str, name: str, options: ReadOptions, limits: Limits) -> Parsed:
    head = _head(text) or next((head for head in _HEADS if first_entries(text, head)), None)
    if head is None:
        raise TextswarmError(f"{name} has no line with a time and a speaker: choose another format.")
    above: list[str] = []
    parsed = message_table(_records(text, head, above), name, limits)
    parsed.notices += left_out(above, "line", "above the first speaker")
    return parsed


def _records(text: str, head: re.Pattern[str], above: list[str]) -> Iterator[dict[str, str]]:
    for fields, body in entries(text, head, above):
        said = "\n".join(filter(None, map(str.strip, body.split("\n"))))
        note = found[0] if (found := _REACTION.fullmatch(said) or _QUOTED.match(said)) else ""
        yield fields | {"text": said[len(note) :], "note": note.strip()}
