"""The archive that Twitter (X) hands out, in which each file is JSON behind a line of JavaScript."""

import html
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any

from textswarm.core.errors import TextswarmError
from textswarm.tables.reading.cells import flatten
from textswarm.tables.reading.decoding import decode
from textswarm.tables.reading.formats.messages import message_table
from textswarm.tables.reading.formats.nested import records_in
from textswarm.tables.reading.grid import Parsed
from textswarm.tables.reading.options import Limits, ReadOptions
from textswarm.tables.reading.sources import NamedBytes

_ASSIGNMENT = re.compile(r"\s*(?:window\.YTD|Grailbird\.data)\.[\w.]+\s*=")
_TWEETS = re.compile(r"tweets?(?:-part\d+)?\.js|\d{4}_\d\d\.js")
_TEXTS = ("full_text", "fullText", "text")  # of a tweet, of a like, and of a direct message


def recognises(text: str) -> bool:
    return _ASSIGNMENT.match(text) is not None


def members(files: list[NamedBytes]) -> list[NamedBytes]:
    named = (file for file in files if _TWEETS.fullmatch(PurePosixPath(file.name).name))
    return [file for file in named if recognises(decode(file, None)[0])]


def read_members(files: list[NamedBytes], name: str, options: ReadOptions, limits: Limits) -> Parsed:
    return _read(((file.name, decode(file, options.encoding)[0]) for file in files), name, limits)


def read(text: str, name: str, options: ReadOptions, limits: Limits) -> Parsed:
    return _read([(name, text)], name, limits)


def _read(scripts: Iterable[tuple[str, str]], name: str, limits: Limits) -> Parsed:
    values = (
        value
        for file, script in scripts
        for value in records_in(_ASSIGNMENT.sub("", script, count=1).rstrip("; \r\n"), file, limits)[0]
    )
    parsed = message_table(
        (_record(flatten(post)) for value in values for post in _posts(value)), name, limits
    )
    if parsed.table.empty:
        raise TextswarmError(f"{name} holds no posts: choose tweets.js, or the whole archive.")
    return parsed


def _posts(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and any(isinstance(value.get(key), str) for key in _TEXTS):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _posts(part)


def _record(post: dict[str, str]) -> dict[str, str]:
    def field(*names: str) -> str:
        return next(filter(None, map(post.get, names)), "")

    text, date = html.unescape(field(*_TEXTS)), field("created_at", "createdAt")
    with suppress(ValueError):
        date = f"{datetime.strptime(date, '%a %b %d %H:%M:%S %z %Y'):%Y-%m-%d %H:%M:%S}"
    replies = field("in_reply_to_status_id_str", "in_reply_to_status_id", "in_reply_to_screen_name")
    return {
        "id": field("id_str", "id", "tweetId"),
        "date": date,
        "sender": field("user.screen_name", "senderId"),
        "kind": "retweet" if text.startswith("RT @") else "reply" if replies else "post",
        "language": field("lang"),
        "likes": field("favorite_count"),
        "retweets": field("retweet_count"),
        "text": text,
    }
