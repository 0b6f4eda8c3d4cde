"""Tables in forms that a spreadsheet opens correctly, and in which it runs nothing."""

import io
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd
import xlsxwriter

from textswarm.core.errors import TextswarmError

SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384
CELL_CHARACTERS = 32_767

_FORMULA_START = ("=", "+", "-", "@")
_SIGNED_NUMBER = r"[+-](?:[0-9]+(?:[.,][0-9]+)*[.,]?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?%?"


class Written(NamedTuple):
    data: bytes
    warnings: tuple[str, ...] = ()  # each way in which the file differs from the table, as a sentence


def csv_bytes(table: pd.DataFrame) -> Written:
    """UTF-8 with the mark that Excel needs. A cell that would run as a formula gets a leading apostrophe."""
    header, guarded = _guard(pd.Series(table.columns))
    columns = {}
    for position in range(table.shape[1]):
        columns[position], count = _guard(table.iloc[:, position])
        guarded += count
    buffer = io.BytesIO()
    pd.DataFrame(columns).to_csv(
        buffer, header=list(header), index=False, encoding="utf-8-sig", lineterminator="\r\n"
    )
    warning = (
        f"{guarded:,} {'cell' if guarded == 1 else 'cells'} starting with =, +, - or @ got a leading "
        "apostrophe, so that a spreadsheet shows text and runs no formula. A workbook (.xlsx) needs none."
    )
    return Written(buffer.getvalue(), (warning,) if guarded else ())


def _guard(column: pd.Series) -> tuple[pd.Series, int]:
    if pd.api.types.is_numeric_dtype(column):
        return column, 0
    cells = column.astype("string").fillna("")
    risky = cells.str.startswith(_FORMULA_START) & ~cells.str.fullmatch(_SIGNED_NUMBER)
    return (cells.mask(risky, "'" + cells) if risky.any() else cells), int(risky.sum())


def unguarded(cell: str) -> str:
    """A cell as it was before `csv_bytes` gave it an apostrophe."""
    return cell[1:] if cell.startswith("'") and cell[1:].lstrip().startswith(_FORMULA_START) else cell


def workbook_bytes(sheets: Mapping[str, pd.DataFrame]) -> Written:
    """An xlsx file in which every string is a text cell: never a formula, a link or a number."""
    for table in sheets.values():
        if len(table) >= SHEET_ROWS or table.shape[1] > SHEET_COLUMNS:
            raise TextswarmError(
                f"A sheet holds {SHEET_ROWS - 1:,} rows of {SHEET_COLUMNS:,} columns, and this table has "
                f"{len(table):,} of {table.shape[1]:,}: save it as CSV."
            )
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"constant_memory": True, "nan_inf_to_errors": True}) as book:
        cut = sum(_write_sheet(book, name, table) for name, table in sheets.items())
    warning = (
        f"A workbook's cell holds {CELL_CHARACTERS:,} characters, so {cut:,} longer "
        f"{'text is' if cut == 1 else 'texts are'} cut short. CSV keeps every text whole."
    )
    return Written(buffer.getvalue(), (warning,) if cut else ())


def _write_sheet(book: Any, name: str, table: pd.DataFrame) -> int:
    """Returns the number of cells that were cut."""
    sheet = book.add_worksheet(re.sub(r"[\[\]:*?/\\']", " ", name)[:31])
    header = [str(column) for column in table.columns]
    for position, title in enumerate(header):
        typical = table.iloc[:200, position].map(lambda cell: len(str(cell))).max() if len(table) else 0
        sheet.set_column(position, position, min(max(typical, min(len(title), 30), 6) + 4, 70))
    sheet.freeze_panes(1, 0)
    if header:
        sheet.autofilter(0, 0, len(table), len(header) - 1)
    bold = book.add_format({"bold": True})
    cut = sum(_write_text(sheet, 0, position, title, bold) for position, title in enumerate(header))
    for row, cells in enumerate(table.itertuples(index=False, name=None), start=1):
        for position, cell in enumerate(cells):
            if isinstance(cell, str):
                cut += _write_text(sheet, row, position, cell)
            elif not pd.isna(cell):
                if pd.api.types.is_number(cell):
                    sheet.write_number(row, position, float(cell))
                else:
                    _write_text(sheet, row, position, str(cell))
    return cut


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> bool:
    """Returns whether the text was cut."""
    kept = text
    if len(text) > CELL_CHARACTERS // 2:  # Excel counts in UTF-16, where an emoji is two characters
        kept = text.encode("utf-16-le")[: 2 * CELL_CHARACTERS].decode("utf-16-le", "ignore")
    if kept.startswith("<r>") and kept.endswith("</r>"):
        # xlsxwriter takes such a string for its own markup and copies it into the file unescaped.
        sheet.write_rich_string(row, column, kept[0], kept[1], kept[2:])
    elif kept:
        sheet.write_string(row, column, kept, style)
    return len(kept) < len(text)
