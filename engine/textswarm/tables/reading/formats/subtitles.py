"""Transcripts and subtitles in timed cues: WebVTT, SubRip and YouTube's SBV."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from textswarm.core.errors import TextswarmError
from textswarm.tables.reading.decoding import lines
from textswarm.tables.reading.formats.messages import left_out, message_table
from textswarm.tables.reading.grid import Parsed
from textswarm.tables.reading.options import Limits, ReadOptions

_CLOCK = r"((?:\d+:)?\d\d?:\d\d?)(?:[.,:](\d{1,3})\d*)?"
_TIMING = re.compile(rf"^[ \t]*{_CLOCK}(?: *--> *|,(?=\d+:\d\d:)){_CLOCK}(?:[ \t].*)?$", re.MULTILINE)
_WITHIN_CUE = re.compile(
    r"\n\n++(?!NOTE\b|STYLE\b|REGION\b|(?:.+\n)?.*-->)"
)  # a blank line that no cue follows
_NUMBER = re.compile(r"^[ \t]*\d+\n(?=.*-->)|(?:\A|(?<=\n\n))\d+\n\n(?=.*-->)", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>]*)>")
_TAG = re.compile(r"</?(?:[bciuv]|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>|\\N")
_NAMED = re.compile(  # "Ann: text", "[Ann] text", or "(Ann)" on a line of its own
    r"(?:>>|-)?\s*(?:([^\s:\[(][^:!?]{0,59})(?::\s|：)|\[([^\[\]]{1,60})\]:?\s|\((.{1,60})\)\n)\s*(?=\S)"
)
_SOUND = re.compile(r"(?:\[[^\[\]]*\]|\([^()]*\)|[♪♫\s])+")
_MOST_NAME_WORDS = 6


def recognises(text: str) -> bool:
    written = [line.strip() for line in lines(text[:1000]) if line.strip()][:5]
    return bool(written) and (written[0].startswith("WEBVTT") or any(map(_TIMING.match, written)))


def read(text: str, name: str, options: ReadOptions, limits: Limits) -> Parsed:
    import webvtt

    vtt = _as_vtt(text)
    try:
        captions = webvtt.from_buffer(io.StringIO(vtt)).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise TextswarmError(f"{name} has a cue that cannot be read ({error}): export it again.") from error
    if not captions:
        raise TextswarmError(f"{name} has no timed cue: export it again, or choose another format.")
    # YouTube's automatic captions, which time each word, repeat a line in the next cue.
    turns = list(_turns(captions, rolling=bool(re.search(r"<[\d:.]+><c>", text))))
    if not any(turn["speaker"] for turn in turns):
        _find_speakers(turns)
    for turn in turns:
        turn["speaker"], said = (" ".join(turn[field].split()) for field in ("speaker", "text"))
        turn["text"], turn["note"] = ("", said) if _SOUND.fullmatch(said) else (said, "")
    parsed = message_table(turns, name, limits)
    parsed.notices += left_out(_outside_cues(vtt, captions), "line", "that no timed cue holds")
    return parsed


def _as_vtt(text: str) -> str:
    """The three formats differ only in how they write a cue's times, and tools are loose with blank lines."""
    text = "".join(line.rstrip() + "\n" for line in lines(text.strip()))
    text = _TIMING.sub(lambda t: f"{t[1]}.{t[2] or 0} --> {t[3]}.{t[4] or 0}", text)
    text = _WITHIN_CUE.sub("\n", _NUMBER.sub("\n", text))
    return text if text.startswith("WEBVTT") else "WEBVTT\n\n" + text


def _turns(captions: list[Any], *, rolling: bool) -> Iterator[dict[str, str]]:
    """One for each cue, or for each voice in it."""
    shown: list[str] = []
    for caption in captions:
        unnamed, *voiced = _VOICE.split(caption.raw_text)
        parts = list(zip(voiced[::2], voiced[1::2], strict=True))
        for speaker, part in parts if parts and not _plain(unnamed) else [("", unnamed), *parts]:
            said = _plain(part)
            fresh = [line for line in said if not (rolling and line in shown)]
            shown = said[-1:] or shown
            if fresh or not rolling:
                times = {"start": caption.start, "end": caption.end}
                yield times | {"speaker": html.unescape(speaker).strip(), "text": "\n".join(fresh)}


def _plain(part: str) -> list[str]:
    return [
        line.strip()
        for line in html.unescape(_TAG.sub("", _BREAK.sub("\n", part))).split("\n")
        if line.strip()
    ]


def _find_speakers(turns: list[dict[str, str]]) -> None:
    """Zoom starts each cue with "Name:". Subtitles name only a new speaker, and Teams uses a line."""
    found = [_NAMED.match(turn["text"]) for turn in turns]
    names = ["".join(each.groups("")).strip() if each else "" for each in found]
    names = [name if len(name.split()) <= _MOST_NAME_WORDS else "" for name in names]
    uses = Counter(filter(None, names))
    mostly = 2 * uses.total() > len(turns)
    first_lines = [turn["text"].partition("\n") for turn in turns]
    few_first_lines = 3 * len({line[0] for line in first_lines}) <= 2 * len(turns)
    if not mostly and few_first_lines and all(line[2] for line in first_lines):
        for turn, (speaker, _, said) in zip(turns, first_lines, strict=True):
            turn.update(speaker=speaker, text=said)
        return
    speaker = ""
    for turn, name, each in zip(turns, names, found, strict=True):
        if (
            each
            and name
            and (mostly or (each[1] and (name.isupper() or (uses[name] > 1 and name.istitle()))))
        ):
            speaker, turn["text"] = name, turn["text"][each.end() :]
        turn["speaker"] = speaker


def _outside_cues(vtt: str, captions: list[Any]) -> list[str]:
    """What the library passed over, but for headers and comments: a cue whose time is damaged."""
    held = {line for caption in captions for line in (*caption.lines, caption.identifier)}
    blocks = (block.strip() for block in vtt.split("\n\n"))
    said = (block for block in blocks if not block.startswith(("WEBVTT", "NOTE", "STYLE", "REGION")))
    return [
        line
        for block in said
        for line in block.split("\n")
        if line and line not in held and "-->" not in line
    ]
