"""Excel and OpenDocument workbooks."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from textswarm.core.errors import TextswarmError
from textswarm.tables.reading.cells import cell_text
from textswarm.tables.reading.columns import find_name
from textswarm.tables.reading.formats.workbook_survey import survey
from textswarm.tables.reading.grid import Parsed, Row, listed
from textswarm.tables.reading.options import Limits, ReadOptions
from textswarm.tables.reading.sources import ZIP_MARK, NamedBytes, damaged
from textswarm.tables.reading.strays import without_strays
from textswarm.tables.reading.tabulate import tabulate

_OFFICE_MARK = b"\xd0\xcf\x11\xe0"  # xls, and any workbook with a password
_ENCRYPTED_PART = "EncryptedPackage".encode("utf-16-le")


def recognises(data: bytes) -> bool:
    return data.startswith((ZIP_MARK, _OFFICE_MARK))


def read(data: bytes, name: str, options: ReadOptions, limits: Limits) -> Parsed:
    found = survey(NamedBytes(name, data), limits)
    with _opened(NamedBytes(name, found.data)) as (book, names, visible):
        if options.sheet is None:
            chosen = _likeliest_sheet(book, visible)
        else:
            chosen = find_name(options.sheet, names, "sheet")
        used = ReadOptions(sheet=chosen, header_row=options.header_row, header_rows=options.header_rows)
        sheet = book.get_sheet_by_name(chosen)
        rows, far = (_rows(sheet), []) if found.is_trimmed else without_strays(lambda: _rows(sheet))
        parsed = tabulate(rows, name, used, limits)
    parsed.notices += far + found.notices(chosen)
    if options.sheet is None and len(names) > 1:
        others = listed([other for other in names if other != chosen])
        parsed.notices.insert(0, f"Read the sheet {chosen!r}. Set the sheet to read another: {others}.")
    return replace(parsed, sheets=tuple(names))


def sheet_rows(file: NamedBytes, preferred: Sequence[str], limits: Limits) -> list[Row]:
    """Of the first sheet whose name holds one of the `preferred` words, or else of the likeliest."""
    with _opened(NamedBytes(file.name, survey(file, limits).data)) as (book, _, visible):
        named = [name for word in preferred for name in visible if word in name.lower()]
        return list(_rows(book.get_sheet_by_name(named[0] if named else _likeliest_sheet(book, visible))))


@contextmanager
def _opened(file: NamedBytes) -> Iterator[tuple[CalamineWorkbook, list[str], list[str]]]:
    """The workbook, the names of its sheets of cells, and those of the visible ones."""
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(file.data)) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            names = [sheet.name for sheet in sheets]
            if not names:
                raise TextswarmError(f"{file.name} has no sheet of cells: choose another file.")
            visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            yield book, names, visible or names
    except BaseException as error:
        # A panic in the library's Rust is no Exception, and its class cannot be imported.
        if isinstance(error, OverflowError) or type(error).__name__ == "PanicException":
            raise TextswarmError(
                f"{file.name} is damaged, or holds a date that is out of range and shows as ####: "
                "correct that cell and save it again, or save the sheet as CSV."
            ) from error
        if not isinstance(error, CalamineError):
            raise
        if isinstance(error, PasswordError) or _ENCRYPTED_PART in file.data:
            raise TextswarmError(
                f"{file.name} is protected by a password: save a copy without one."
            ) from error
        raise damaged(file.name) from error


def _likeliest_sheet(book: CalamineWorkbook, names: list[str]) -> str:
    """The first, unless it is only a cover or a key beside a much fuller one."""
    if len(names) == 1:
        return names[0]
    sizes = [
        sum(len("".join(row)) for row in islice(_rows(book.get_sheet_by_name(name)), 1000)) for name in names
    ]
    return next(name for name, size in zip(names, sizes, strict=True) if size >= max(sizes) / 3)


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is not None:
        margin = [""] * sheet.start[1]  # the library leaves out empty columns, but not empty rows
        for row in sheet.iter_rows():
            yield margin + [cell if type(cell) is str else _shown(cell) for cell in row]


def _shown(value: Any) -> str:
    return str(value).upper() if isinstance(value, bool) else cell_text(value)
