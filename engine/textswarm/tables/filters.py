"""Which rows of a table are kept: by a value, by words, or by a range of numbers or dates."""

import datetime
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from textswarm.core.arrays import Mask
from textswarm.core.errors import SettingError
from textswarm.tables.columns.dates import Dates, read_dates
from textswarm.tables.columns.numbers import (
    MOSTLY,
    are_codes,
    decimal_mark,
    read_numbers,
    read_numeral,
    reads_either_way,
)
from textswarm.tables.reading import Corpus

MOST_VALUES = 300  # in a list to pick from
MOST_SCALE_POINTS = 12  # a column of numbers or dates with no more than these is picked from a list too

# A backslash before a sign makes it part of the column's name.
_CONDITION = re.compile(r"((?:\\.|[^\\])+?)(>=|<=|=|~)(.*)", re.DOTALL)
_PERIOD_CODES = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}


@dataclass(frozen=True)
class Filter:
    """Keeps the rows whose cell in `column` meets every condition given.

    `low` and `high` are inclusive. As text, each is a date or a number, read as the column's own are.
    """

    column: str
    values: tuple[str, ...] = ()
    contains: str = ""
    low: float | str | None = None
    high: float | str | None = None

    @classmethod
    def parse(cls, condition: str) -> "Filter":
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
        return written + [f"{column}{sign}{_written(bound)}" for sign, bound in bounds if bound is not None]

    def keeps(self, corpus: Corpus) -> Mask:
        cells = self._cells(corpus)
        kept = np.ones(len(cells), dtype=bool)
        if self.values:
            kept &= cells.isin([value.strip() for value in self.values]).to_numpy()
        if self.contains:
            kept &= cells.str.contains(self.contains, case=False, regex=False).to_numpy()
        if self.low is not None:
            kept &= np.greater_equal(*_comparable(cells, self.low, self.high, is_high=False))
        if self.high is not None:
            kept &= np.less_equal(*_comparable(cells, self.high, self.low, is_high=True))
        return kept

    def bounds(self, corpus: Corpus) -> list[float | datetime.date | None]:
        """`low` and `high` as they are understood for this column."""
        ends = ((self.low, self.high, False), (self.high, self.low, True))
        return [
            None if bound is None else _comparable(self._cells(corpus), bound, other, is_high)[1].item()
            for bound, other, is_high in ends
        ]

    def _cells(self, corpus: Corpus) -> pd.Series:
        return corpus.table[corpus.column(self.column)].str.strip()


class Profile(NamedTuple):
    kind: str  # "values", "numbers", "dates" or "words"
    values: list[str]  # to pick from


def profile(cells: pd.Series) -> Profile:
    """How a column is best filtered."""
    distinct = cells.drop_duplicates().str.strip().drop_duplicates()
    filled = distinct[distinct != ""].head(5000)
    if len(filled) > MOST_SCALE_POINTS:
        dates = read_dates(filled)
        if not dates.bare and np.isfinite(dates.days).mean() >= MOSTLY:
            return Profile("dates", [])
        if np.isfinite(read_numbers(filled.tolist())).mean() >= MOSTLY and not are_codes(filled.tolist()):
            return Profile("numbers", [])
    if len(distinct) > MOST_VALUES or filled.str.len().mean() > 40:
        return Profile("words", [])
    return Profile(
        "values", sorted(distinct, key=lambda value: re.sub(r"\d+", lambda n: n[0].zfill(20), value))
    )


def _bound(written: str) -> float | str:
    written = written.strip()
    if numeral := read_numeral(written):
        if reads_either_way(written):
            return written
        return numeral.value if numeral.fraction or numeral.power else int(numeral.value)
    if np.isnat(_day(written).days[0]):
        raise SettingError(f"{written!r} cannot bound a filter: give a number or a date like 2025-01-31.")
    return written


def _written(bound: float | str) -> str:
    """1.125 gets a fourth decimal, so that no column reads it as 1,125."""
    return f"{bound}0" if isinstance(bound, float) and reads_either_way(str(bound)) else str(bound)


def _day(written: str, day_first: bool | None = None) -> Dates:
    return read_dates(pd.Series([written]), day_first=day_first)


def _comparable(
    cells: pd.Series, bound: float | str, other: float | str | None, is_high: bool
) -> tuple[np.ndarray, np.generic]:
    """The cells and the bound as numbers or as days. A cell that is neither compares with nothing."""
    if not isinstance(bound, str) or read_numeral(bound):
        value_of_row, distinct = pd.factorize(cells)
        mark = decimal_mark(written := distinct.tolist())
        number = read_numbers([bound], mark)[0] if isinstance(bound, str) else np.float64(bound)
        return read_numbers(written, mark)[value_of_row], number
    dates = read_dates(cells)
    if dates.ambiguous or dates.day_first is None:  # the range itself may show whether days come first
        ends = read_dates(pd.Series([bound, other if isinstance(other, str) else ""]))
        if ends.ambiguous and not dates.ambiguous:
            raise SettingError(f"{ends.ambiguous!r} can be read in two ways: write it like 2025-01-31.")
        dates = (
            read_dates(cells, day_first=ends.day_first)
            if dates.ambiguous
            else replace(dates, day_first=ends.day_first)
        )
    day = _day(bound, dates.day_first)
    period = pd.Period(day.days[0], _PERIOD_CODES[day.precision])
    return dates.days, np.datetime64((period.end_time if is_high else period.start_time).date())
