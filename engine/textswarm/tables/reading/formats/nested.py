"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from textswarm.core.errors import TextswarmError
from textswarm.tables.reading.cells import flatten
from textswarm.tables.reading.grid import Parsed, distinct_names, gather_records, listed
from textswarm.tables.reading.options import Limits, ReadOptions

_BYTES_PER_VALUE = 64  # roughly, as a Python object
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{},"'))
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff\x1e]++|(?://|#)[^\r\n]*+)*+")
_START = re.compile(r'\s*(?:\{\s*"[^\r\n]*?"\s*:|\[\s*(?:\{\s*"|\[|"(?:[^"\\]++|\\.)*+"\s*[,\]]))')
_HALF_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")
_ESCAPE = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(?P<half>\\ud[89a-f]\w\w)", re.IGNORECASE)


def recognises(text: str) -> bool:
    return _START.match(text[:10_000]) is not None and text[-100:].rstrip().endswith(("]", "}"))


def read(text: str, name: str, options: ReadOptions, limits: Limits) -> Parsed:
    records, path = records_in(text, name, limits)
    notices = [f"The records are those under {listed([path])}."] if path else []
    return Parsed(gather_records(map(flatten, map(_numbered, records)), name, limits), notices=notices)


def records_in(text: str, name: str, limits: Limits) -> tuple[Iterable[Any], str]:
    """The records, and the field that they were found under."""
    one_per_line = name.lower().endswith((".jsonl", ".ndjson"))
    _check_size(text, name, limits)
    values = _values(_ESCAPE.sub(_whole, text) if _HALF_CHARACTER.search(text) else text, name)
    head = list(islice(values, 2))
    if len(head) == 1 and (isinstance(head[0], list) or not one_per_line):
        return _records(head[0])
    records = chain(head, values)
    if head and all(isinstance(value, list) and value and isinstance(value[0], dict) for value in head):
        return chain.from_iterable(value if isinstance(value, list) else [value] for value in records), ""
    return records, ""


def _check_size(text: str, name: str, limits: Limits) -> None:
    """Measures the nesting and counts the values without building any."""
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _NOT_STRUCTURE), np.uint8)
    depth = values = 0
    quoted = False
    for start in range(0, len(marks), 1 << 20):
        chunk = marks[start : start + (1 << 20)]
        inside = np.logical_xor.accumulate(chunk == ord('"')) ^ quoted
        opens, closes, commas = (np.isin(chunk, list(kind)) & ~inside for kind in (b"[{", b"]}", b","))
        depths = depth + np.cumsum(opens.astype(np.int64) - closes)
        depth, quoted, values = int(depths[-1]), bool(inside[-1]), values + int(opens.sum() + commas.sum())
        limits.check_depth(name, int(depths.max()))
        limits.check_unpacked(name, values * _BYTES_PER_VALUE)


def _values(text: str, name: str) -> Iterator[Any]:
    """One value after another, however they are spread over lines. Numbers stay as they were written."""
    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=_constant, object_pairs_hook=_object, strict=False
    )
    position = 0
    while (gap := _BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise TextswarmError(
                f"{name} is not valid JSON at line {error.lineno:,}, column {error.colno:,} ({error.msg}): "
                "correct it there, or export the file again."
            ) from error
        except RecursionError:
            raise TextswarmError(f"{name} is nested too deeply to read: export a flatter file.") from None
        yield value


def _constant(word: str) -> str:
    return "" if word == "NaN" else word


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) == len(pairs):
        return fields
    return dict(zip(distinct_names([key for key, _ in pairs]), (value for _, value in pairs), strict=True))


def _records(value: Any) -> tuple[list[Any], str]:
    """The records in a file's only value, and the field that they were found under."""
    if not isinstance(value, dict):
        return (value if isinstance(value, list) else [value]), ""
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):  # pandas' "split"
        names = distinct_names([str(column) for column in value["columns"]])
        if all(isinstance(row, list) and len(row) == len(names) for row in value["data"]):
            return [dict(zip(names, row, strict=True)) for row in value["data"]], ""
    if parts and all(isinstance(part, list) and not _holds_objects(part) for part in parts):
        if len({len(part) for part in parts}) == 1:  # a list for each column
            return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)], ""
        return [{"label": key, "text": text} for key, part in value.items() for text in part], ""
    if parts and all(isinstance(part, dict) for part in parts):
        if all(
            part.keys() == parts[0].keys() and all(map(str.isdigit, part)) for part in parts
        ):  # pandas' default
            return [{column: cells[row] for column, cells in value.items()} for row in parts[0]], ""
        if len(parts) > 1 and all(part.keys() & parts[0].keys() for part in parts):
            return [{"key": key} | part if "key" not in part else part for key, part in value.items()], ""
    grouped = len(parts) > 1 and all(isinstance(part, list) and _holds_objects(part) for part in parts)
    if grouped and all(part[0].keys() == parts[0][0].keys() for part in parts):  # such as "train" and "test"
        return [{"group": key, "": item} for key, part in value.items() for item in part], ""
    if found := max(_lists(value), key=lambda pair: (_holds_objects(pair[0]), len(pair[0])), default=None):
        return found
    if len(parts) > 1 and all(re.search(r"\d", key) for key in value):
        return [{"key": key, "text": text} for key, text in value.items()], ""
    return ([value] if value else []), ""


def _holds_objects(items: list[Any]) -> bool:
    return bool(items) and isinstance(items[0], dict)


def _lists(value: dict[str, Any]) -> Iterator[tuple[list[Any], str]]:
    pending = list(value.items())
    for path, part in pending:
        if isinstance(part, list):
            yield part, path
        elif isinstance(part, dict):
            pending += [(f"{path[:500]}.{key}", item) for key, item in part.items()]


def _numbered(record: Any) -> Any:
    """A record that is a list has a column for each item."""
    return {f"Column {i}": item for i, item in enumerate(record, 1)} if isinstance(record, list) else record


def _whole(escape: re.Match[str]) -> str:
    """An emoji cut in two by a limit on length is not valid text."""
    return r"\ufffd" if escape["half"] else escape[0]
