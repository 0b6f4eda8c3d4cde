"""Slack's export: a folder for each channel, with a file of messages for each day."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any

from textswarm.core.wording import counted
from textswarm.tables.reading.cells import flatten
from textswarm.tables.reading.decoding import decode
from textswarm.tables.reading.formats.messages import SAMPLE_CHARACTERS, message_table
from textswarm.tables.reading.formats.nested import records_in
from textswarm.tables.reading.grid import Parsed
from textswarm.tables.reading.options import Limits, ReadOptions
from textswarm.tables.reading.sources import NamedBytes

_Fields = Mapping[str, str]

_SIGNS = (re.compile(r'"ts"\s*:\s*"?\d{9,10}\.\d'), re.compile(r'"type"\s*:\s*"message"'))
_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_DIRECTORIES = {"users.json", "org_users.json", "channels.json", "groups.json"}
_WRITTEN = {"", "thread_broadcast", "reply_broadcast", "me_message", "file_share", "bot_message"}
_REFERENCE = re.compile(r"<([@#!]?)([^<>|\s]+)(?:\|([^<>]*))?>")
_BOTS_WORDS = re.compile(r"(?:attachments|blocks)\..*\b(?:text|value)")


def recognises(text: str) -> bool:
    sample = text[:SAMPLE_CHARACTERS].lstrip()
    return sample.startswith(("[", "{")) and all(sign.search(sample) for sign in _SIGNS)


def members(files: list[NamedBytes]) -> list[NamedBytes]:
    days = [file for file in files if _DAY.fullmatch(PurePosixPath(file.name).name)]
    if not any(recognises(decode(file, None)[0]) for file in days[:20]):
        return []
    return [file for file in files if PurePosixPath(file.name).name in _DIRECTORIES] + days


def read_members(files: list[NamedBytes], name: str, options: ReadOptions, limits: Limits) -> Parsed:
    directory: dict[str, _Fields] = {}
    posts: list[tuple[str, Any]] = []
    for file in files:
        path = PurePosixPath(file.name)
        records = records_in(decode(file, options.encoding)[0], file.name, limits)[0]
        if path.name in _DIRECTORIES:
            directory |= {entry.get("id", ""): entry for entry in map(flatten, records)}
        else:
            posts += [(path.parent.name, record) for record in records]
    return _read(posts, directory, name, limits)


def read(text: str, name: str, options: ReadOptions, limits: Limits) -> Parsed:
    return _read([("", record) for record in records_in(text, name, limits)[0]], {}, name, limits)


def _read(
    posts: list[tuple[str, Any]], directory: Mapping[str, _Fields], name: str, limits: Limits
) -> Parsed:
    kinds = [_kind(flatten(post), directory) for _, post in posts]
    counts = Counter(kinds)
    wanted = "person" if counts["person"] else "bot"  # a channel that a form or an app feeds
    chosen = (post for post, kind in zip(posts, kinds, strict=True) if kind == wanted)
    parsed = message_table(_records(chosen, directory), name, limits)
    others = [f"{counted(counts['bot'], 'post')} by bots"] if counts["bot"] and wanted != "bot" else []
    others += [f"{counted(counts['event'], 'event')}, such as joining a channel"] if counts["event"] else []
    if others:
        parsed.notices.append(f"Left out {' and '.join(others)}. Set the format to json to read everything.")
    return parsed


def _kind(post: _Fields, directory: Mapping[str, _Fields]) -> str:
    subtype, user = post.get("subtype", ""), post.get("user", "")
    if subtype not in _WRITTEN or post.get("type", "message") != "message":
        return "event"
    is_bot = user == "USLACKBOT" or directory.get(user, {}).get("is_bot") == "true"
    return "bot" if is_bot or subtype == "bot_message" or post.get("bot_id") else "person"


def _records(posts: Iterable[tuple[str, Any]], directory: Mapping[str, _Fields]) -> Iterator[dict[str, str]]:
    for channel, record in posts:
        post = flatten(record)
        user = directory.get(post.get("user", ""), {})
        names = [user.get("real_name"), user.get("profile.real_name"), post.get("user_profile.real_name")]
        names += [user.get("name"), *map(post.get, ("username", "bot_profile.name", "user"))]
        thread, text = post.get("thread_ts", ""), post.get("text", "")
        if not text and _kind(post, directory) == "bot":
            text = "\n".join(words for field, words in post.items() if _BOTS_WORDS.fullmatch(field))
        yield {
            "date": _moment(post.get("ts", "")),
            "channel": channel,
            "sender": next(filter(None, names), ""),
            "kind": "reply" if thread not in ("", post.get("ts")) else "message",
            "thread": thread,
            "text": _as_shown(text, directory),
            "note": "; ".join(
                file for field, file in post.items() if re.fullmatch(r"files\.\d+\.name", field)
            ),
        }


def _moment(stamp: str) -> str:
    seconds = re.match(r"\d{1,10}(?!\d)", stamp)
    return f"{datetime.fromtimestamp(int(seconds[0]), UTC):%Y-%m-%d %H:%M:%S}" if seconds else stamp


def _as_shown(text: str, directory: Mapping[str, _Fields]) -> str:
    """Slack stores "<@U02>" for a mention, "<address|label>" for a link and ":smile:" for an emoji."""
    from rich.emoji import Emoji

    def shown(reference: re.Match[str]) -> str:
        sign, target, label = reference.groups("")
        name = directory.get(target, {}).get("name") or label or target.removeprefix("mailto:")
        return sign.replace("!", "@") + name.lstrip("@") if sign else name

    return Emoji.replace(re.sub(r":skin-tone-\d:", "", html.unescape(_REFERENCE.sub(shown, text))))
