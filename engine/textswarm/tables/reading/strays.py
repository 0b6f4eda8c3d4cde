"""A few cells far from a table, as a slip of the hand leaves in a sheet's last row or column."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

from textswarm.core.wording import counted
from textswarm.tables.reading.grid import Row

ROW_GAP, COLUMN_GAP = 1000, 100  # the least that sets a cell apart; it must also exceed the table's own size
_MOST_STRAYS = 10


@dataclass
class Extent:
    """How many cells are filled in each row and in each column, both counted from 1."""

    rows: Counter[int] = field(default_factory=Counter)
    columns: Counter[int] = field(default_factory=Counter)

    def table(self) -> tuple[int, int]:
        """The last row and the last column that are no strays."""
        return _edge(self.rows, ROW_GAP), _edge(self.columns, COLUMN_GAP)


def _edge(filled: Counter[int], gap: int) -> int:
    places = sorted(filled, reverse=True)
    edge, beyond, total = max(places, default=0), 0, filled.total()
    for far, near in pairwise(places):
        beyond += filled[far]
        if beyond > min(_MOST_STRAYS, total - beyond):
            break
        if far - near > max(gap, near):
            edge = near
    return edge


def stray_notice(cells: list[str]) -> list[str]:
    where = ", ".join(cells)
    return [f"Left out {counted(len(cells), 'stray cell')} far from the table: {where}."] if cells else []


def without_strays(rows: Callable[[], Iterator[Row]]) -> tuple[Iterator[Row], list[str]]:
    """The rows, which are gone through more than once, cut to the table, and a notice if that lost a cell."""
    from xlsxwriter.utility import xl_rowcol_to_cell

    def filled() -> Iterator[tuple[int, int]]:
        for number, row in enumerate(rows(), 1):
            if any(row):
                yield from ((number, place) for place, cell in enumerate(row, 1) if cell)

    extent = Extent()
    for number, place in filled():
        extent.rows[number] += 1
        extent.columns[place] += 1
    height, width = extent.table()
    strays = []
    if (height, width) != (max(extent.rows, default=0), max(extent.columns, default=0)):
        strays = [xl_rowcol_to_cell(r - 1, c - 1) for r, c in filled() if r > height or c > width]
    return (row[:width] for row in islice(rows(), height)), stray_notice(strays)
