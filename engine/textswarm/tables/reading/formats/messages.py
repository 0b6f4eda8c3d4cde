"""What chats and transcripts share: a row for each message, and an account of what is no message."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from textswarm.core.wording import counted
from textswarm.tables.reading.decoding import lines
from textswarm.tables.reading.grid import Parsed, gather_records, listed
from textswarm.tables.reading.options import Limits

SAMPLE_CHARACTERS = 50_000
_TITLE_LINES = 6


def entries(text: str, head: re.Pattern[str], above: list[str]) -> Iterator[tuple[dict[str, str], str]]:
    """The fields of each line that matches `head`, and its text, which runs on to the next such line.

    Lines before the first are added to `above`.
    """
    fields: dict[str, str] | None = None
    body: list[str] = []
    for line in (line.rstrip("\r\n") for line in lines(text)):
        if found := head.match(line):
            if fields is not None:
                yield fields, "\n".join(body).strip()
            fields, body = found.groupdict(""), [line[found.end() :]]
        elif fields is not None:
            body.append(line)
        elif line.strip():
            above.append(line.strip())
    if fields is not None:
        yield fields, "\n".join(body).strip()


def first_entries(text: str, head: re.Pattern[str]) -> list[tuple[dict[str, str], str]]:
    """None, unless the first comes after a title at most."""
    sample = text[:SAMPLE_CHARACTERS]
    top = islice(filter(None, map(str.strip, lines(sample))), _TITLE_LINES)
    return list(entries(sample, head, [])) if any(map(head.match, top)) else []


def message_table(records: Iterable[dict[str, str]], name: str, limits: Limits) -> Parsed:
    """A record has a `text`, and under `note` whatever an app put in place of words or beside them."""
    table = gather_records(records, name, limits)
    if table.empty:
        return Parsed(table.iloc[:, :0])
    table = table[[column for column in table if column == "text" or (table[column] != "").any()]]
    notices = []
    if "note" in table and len(notes := table["note"][(table["text"] == "") & (table["note"] != "")]):
        notices.append(
            f"{counted(len(notes), 'row')} held only a placeholder, such as {listed([notes.iloc[0]])}. "
            "It is in the column 'note', and the text is empty."
        )
    return Parsed(table, notices=notices, text_columns=("text",))


def left_out(items: list[str], noun: str, why: str) -> list[str]:
    """A notice, if there are any."""
    return [f"Left out {counted(len(items), noun)} {why}, such as {listed(items[:1])}."] if items else []
