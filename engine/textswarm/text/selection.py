"""Which of a file's rows and cells are clustered, and in what pieces."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from textswarm.core.arrays import Ints
from textswarm.core.errors import SettingError, TextswarmError
from textswarm.text.sentences import split_answer

if TYPE_CHECKING:
    from textswarm.tables.reading import Corpus

Mask: TypeAlias = NDArray[np.bool_]

# A backslash before a sign makes it part of the column's name.
_CONDITION = re.compile(r"((?:\\.|[^\\])+?)(>=|<=|=|~)(.*)", re.DOTALL)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Filter:
    """Keeps the rows whose cell in `column` meets every condition given.

    `low` and `high` are inclusive, and are numbers, or dates written like 2025-01-31.
    """

    column: str
    values: tuple[str, ...] = ()
    contains: str = ""
    low: float | str | None = None
    high: float | str | None = None

    @classmethod
    def parse(cls, condition: str) -> Filter:
        """Read COLUMN=VALUE, COLUMN~WORDS, COLUMN>=LOW or COLUMN<=HIGH."""
        match = _CONDITION.fullmatch(condition)
        if not match:
            raise SettingError(
                f"{condition!r} is not a filter: write COLUMN=VALUE, COLUMN~WORDS, COLUMN>=N or COLUMN<=N."
            )
        column, sign, value = re.sub(r"\\([\\=~<>])", r"\1", match[1]), match[2], match[3]
        if sign == "=":
            return cls(column, values=(value,))
        if sign == "~":
            return cls(column, contains=value)
        return cls(column, low=_bound(value)) if sign == ">=" else cls(column, high=_bound(value))

    def conditions(self) -> list[str]:
        """This filter in the form that `parse` reads."""
        column = re.sub(r"([\\=~<>])", r"\\\1", self.column)
        written = [f"{column}={value}" for value in self.values]
        if self.contains:
            written.append(f"{column}~{self.contains}")
        bounds = ((">=", self.low), ("<=", self.high))
        return written + [f"{column}{sign}{bound}" for sign, bound in bounds if bound is not None]

    def keeps(self, corpus: Corpus) -> Mask:
        cells = corpus.table[corpus.column(self.column)].str.strip()
        kept = np.ones(len(cells), dtype=bool)
        if self.values:
            kept &= cells.isin([value.strip() for value in self.values]).to_numpy()
        if self.contains:
            kept &= cells.str.contains(self.contains, case=False, regex=False).to_numpy()
        if self.low is not None:
            kept &= (_comparable(cells, self.low) >= self.low).to_numpy()
        if self.high is not None:
            kept &= (_comparable(cells, self.high) <= self.high).to_numpy()
        return kept


def _bound(written: str) -> float | str:
    written = written.strip()
    if _ISO_DATE.fullmatch(written):
        return written
    try:
        return int(written) if written.lstrip("+-").isdecimal() else float(written)
    except ValueError:
        raise SettingError(
            f"{written!r} cannot bound a filter: give a number or a date like 2025-01-31."
        ) from None


def _comparable(cells: pd.Series, bound: float | str) -> pd.Series:
    """The cells as days or as numbers, like `bound`; missing where a cell is neither."""
    if isinstance(bound, str):
        return cells.str[:10].where(cells.str.match(_ISO_DATE.pattern))
    return numbers(cells)


def numbers(cells: pd.Series) -> pd.Series:
    """The cells as numbers, with a decimal point or comma and commas between thousands; else missing."""
    grouped = cells.str.fullmatch(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
    plain = cells.str.replace(",", "").where(grouped, cells.str.replace(",", "."))
    return pd.to_numeric(plain, errors="coerce")


@dataclass(frozen=True)
class Answers:
    """The texts to cluster. A row gives several if it is split or stacked, and none if it is filtered out."""

    texts: list[str]
    rows: Ints  # each text's row of the table, rising


@dataclass(frozen=True)
class Selection:
    """`stack` names further columns that answer the same question; `split` cuts answers into their points."""

    filters: tuple[Filter, ...] = ()
    split: bool = False
    stack: tuple[str, ...] = ()

    @classmethod
    def checked(
        cls, *, where: str | Iterable[str] = (), split: bool = False, stack: str | Iterable[str | int] = ()
    ) -> Selection:
        """From what a user writes. Several COLUMN=VALUE on one column keep the rows that have any of them."""
        filters: list[Filter] = []
        by_value: dict[str, int] = {}
        for found in map(Filter.parse, [where] if isinstance(where, str) else where):
            place = by_value.setdefault(found.column, len(filters)) if found.values else len(filters)
            if place == len(filters):
                filters.append(found)
            else:
                filters[place] = replace(found, values=filters[place].values + found.values)
        columns = [stack] if isinstance(stack, str) else stack
        return cls(tuple(filters), bool(split), tuple(map(str, columns)))

    @property
    def where(self) -> list[str]:
        return [condition for each in self.filters for condition in each.conditions()]

    @property
    def several_per_row(self) -> bool:
        return self.split or bool(self.stack)

    def kept(self, corpus: Corpus) -> Mask:
        """Which rows pass every filter."""
        kept = np.ones(len(corpus.table), dtype=bool)
        for each in self.filters:
            kept &= each.keeps(corpus)
        return kept

    def apply(self, corpus: Corpus) -> Answers:
        kept = np.flatnonzero(self.kept(corpus))
        if self.filters and not len(kept):
            raise TextswarmError(
                f"No row passes the filter {' and '.join(self.where)!r}: loosen or remove it."
            )
        further = dict.fromkeys(corpus.column(column) for column in self.stack)
        columns = [
            corpus.texts,
            *(corpus.table[name].tolist() for name in further if name != corpus.text_column),
        ]
        texts: list[str] = []
        rows: list[int] = []
        for row in kept.tolist():
            cells = [column[row] for column in columns if column[row].strip()] or [columns[0][row]]
            pieces = [piece for cell in cells for piece in split_answer(cell)] if self.split else cells
            texts += pieces
            rows += [row] * len(pieces)
        return Answers(texts, np.array(rows, dtype=np.int64))
