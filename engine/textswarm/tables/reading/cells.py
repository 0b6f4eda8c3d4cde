"""Typed values, from workbooks, JSON and Parquet, as the text that their owner would recognise."""

import datetime
from decimal import Decimal
from typing import Any

_MAX_NUMBERED_ITEMS = 20
_MAX_PATH = 500  # characters of a name that are repeated in the name of each field within it


def cell_text(value: Any) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            # A spreadsheet shows 15 digits, which hides the noise of sums like 0.1 + 0.2.
            whole = value.is_integer() and abs(value) < 1e21
            return "" if value != value else str(int(value)) if whole else f"{value:.15g}"
        case datetime.datetime() if value.time() == datetime.time() and value.tzinfo is None:
            return value.date().isoformat()
        case Decimal():
            return f"{value:f}"  # never 0E-10
        case bytes():
            return value.decode(errors="replace")
    return str(value)


def _is_styled(piece: Any) -> bool:
    """Telegram writes a text with a link or a bold word as a list of its pieces."""
    return isinstance(piece, dict) and {"type", "text"} <= piece.keys()


def flatten(record: Any) -> dict[str, str]:
    """Nested fields get dotted names. Objects in a short list are numbered; other lists are joined."""
    fields: dict[str, list[str]] = {}
    pending = [("", record if isinstance(record, dict) else {"text": record})]
    while pending:
        path, value = pending.pop()
        if isinstance(value, dict):
            pending += [
                (f"{path[:_MAX_PATH]}.{key}" if path else str(key), item)
                for key, item in reversed(value.items())
            ]
        elif path == "text" and isinstance(value, list) and any(map(_is_styled, value)):
            pieces = (piece["text"] if _is_styled(piece) else piece for piece in value)
            pending.append((path, "".join(map(cell_text, pieces))))
        elif isinstance(value, list | tuple) and value:
            numbered = len(value) <= _MAX_NUMBERED_ITEMS and isinstance(value[0], dict)
            items = [
                (f"{path[:_MAX_PATH]}.{i}" if numbered else path, item)
                for i, item in enumerate(value, start=1)
            ]
            pending += reversed(items)
        else:
            fields.setdefault(path, []).append("" if value == [] else cell_text(value))
    return {path: "; ".join(texts) for path, texts in fields.items()}
