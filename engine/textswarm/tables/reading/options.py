"""What a user may say about a file in place of a guess, and how much is read before refusing."""

import codecs
from dataclasses import dataclass, fields
from typing import Any

from textswarm.core.errors import SettingError, TextswarmError
from textswarm.core.settings import Setting
from textswarm.tables.reading.formats import CATALOGUE

MEGABYTE = 1_000_000
MAX_COLUMNS = 16_384  # as many as a spreadsheet has

FORMATS = {
    "delimited": "A table in a text file (CSV, TSV)",
    "lines": "One text per line",
    "pasted": "Pasted lines or cells",
    "documents": "One text per file",
} | {name: each.title for name, each in CATALOGUE.items() if not each.binary}
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " ", "none": ""}
QUOTES = {"double": '"', "single": "'", "none": ""}


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to be guessed. A corpus also keeps one of these filled with what was used."""

    format: str | None = None
    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None  # "" for a single column
    quote: str | None = None  # "" where quotation marks are ordinary characters
    header_row: int | None = None  # counted from 1; 0 where there is none
    header_rows: int | None = None  # how many rows the header takes up

    def __post_init__(self) -> None:
        if self.format is not None:
            Setting("format", "", "", "", choices=tuple(FORMATS)).check(self.format)
        for name, low in (("header_row", 0), ("header_rows", 1)):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, Setting(name, "", 0, "", low=low, high=1000).check(value))
        object.__setattr__(self, "separator", _character("separator", self.separator, SEPARATORS))
        object.__setattr__(self, "quote", _character("quote", self.quote, QUOTES))
        if self.separator and self.separator in (self.quote, '"'):
            raise SettingError("The separator cannot be the quotation mark: choose another separator.")
        if self.encoding is not None:
            try:
                codecs.lookup(self.encoding)
                "".encode(self.encoding)  # refuses codecs, such as zip, that are not for text
            except (LookupError, TypeError, ValueError):
                raise SettingError(
                    f"There is no encoding {self.encoding!r}: give one such as utf-8, cp1252 or shift_jis."
                ) from None

    def summary(self) -> str:
        """How a file was read, in a few words."""
        parts = [f"sheet {self.sheet}"] if self.sheet else []
        if self.encoding:
            parts.append("UTF-8" if self.encoding.lower() in ("utf-8", "utf-8-sig") else self.encoding)
        if self.separator is not None:
            name = next(
                (name for name, mark in SEPARATORS.items() if mark == self.separator), repr(self.separator)
            )
            parts.append(f"{name}-separated" if self.separator else "one column")
        if self.format not in (None, "delimited"):
            parts.append(
                FORMATS[self.format].replace("One", "one").replace("Pasted", "pasted").partition(" (")[0]
            )
        elif self.header_row is not None:
            parts.append(f"header in row {self.header_row}" if self.header_row else "no header")
        return ", ".join(parts)

    def given(self) -> dict[str, Any]:
        return {
            field.name: value for field in fields(self) if (value := getattr(self, field.name)) is not None
        }


def _character(option: str, value: Any, names: dict[str, str]) -> str | None:
    if value is None:
        return None
    if isinstance(value, str):
        character = names.get(value.lower(), value.replace("\\t", "\t"))
        if len(character) <= 1 and character not in ("\r", "\n", "\0"):
            return character
    raise SettingError(f"{option} cannot be {value!r}: give one character, or one of {', '.join(names)}.")


@dataclass(frozen=True)
class Limits:
    max_file_mb: int = 200
    max_rows: int = 1_000_000
    max_unpacked_mb: int = 1000  # an archive's or a workbook's contents, and any table in memory
    max_members: int = 100_000
    max_json_depth: int = 100

    def __post_init__(self) -> None:
        for field in fields(self):
            Setting(field.name, "", 0, "", low=1).check(getattr(self, field.name))

    def check_file(self, name: str, size: int) -> None:
        self._check("max_file_mb", size / MEGABYTE, f"{name} is larger than {self.max_file_mb:,} MB")

    def check_rows(self, name: str, rows: int) -> None:
        self._check("max_rows", rows, f"{name} has more than {self.max_rows:,} rows")

    def check_unpacked(self, name: str, size: int) -> None:
        self._check(
            "max_unpacked_mb", size / MEGABYTE, f"{name} unpacks to more than {self.max_unpacked_mb:,} MB"
        )

    def check_members(self, name: str, members: int) -> None:
        self._check("max_members", members, f"{name} holds more than {self.max_members:,} files")

    def check_depth(self, name: str, depth: int) -> None:
        self._check(
            "max_json_depth", depth, f"{name} is nested more than {self.max_json_depth:,} levels deep"
        )

    def _check(self, limit: str, amount: float, excess: str) -> None:
        if amount > getattr(self, limit):
            raise TextswarmError(
                f"{excess}, which is the limit: use a part of it, or raise {limit} "
                f"(--{limit.replace('_', '-')} on the command line)."
            )
