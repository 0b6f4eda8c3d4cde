"""Bytes to text."""

import io
from collections.abc import Iterator

import chardet

from textswarm.core.errors import TextswarmError
from textswarm.tables.reading.sources import NamedBytes

_BLOCK = 1 << 20
_LOOK_LIKE_ASCII = ("utf-7", "hz")  # no export uses them, and ordinary punctuation can pass for them


def decode(file: NamedBytes, encoding: str | None) -> tuple[str, str]:
    """The text and its encoding."""
    if encoding is None:
        found = chardet.detect(
            file.data, max_bytes=len(file.data) + 1, prefer_superset=True, exclude_encodings=_LOOK_LIKE_ASCII
        )
        encoding = found["encoding"]
        if encoding is None:
            raise TextswarmError(
                f"{file.name} is not text (its content is {found['mime_type']}): "
                "give a CSV, Excel, JSON or text file, or name its encoding."
            )
    try:
        return file.data.decode(encoding).removeprefix("\ufeff"), encoding
    except UnicodeError as error:
        line = file.data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise TextswarmError(
            f"Line {line:,} of {file.name} is not {encoding}: choose another encoding, or save it as UTF-8."
        ) from error


def lines(text: str) -> Iterator[str]:
    """Lines with their ends. Unlike `splitlines`, it is lazy, and breaks only where an editor does."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        block = io.BytesIO(text[start:end].encode(errors="replace"))
        yield from io.TextIOWrapper(block, encoding="utf-8", newline="")
        start = end
