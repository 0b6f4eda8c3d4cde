"""How large a workbook will be in memory, found before it is loaded.

A sheet is loaded as a full rectangle, with a copy of a shared string in each cell that uses it. So a file of
a few kilobytes can ask for more memory than a machine has.
"""

import re
import zipfile
from collections.abc import Iterator
from xml.parsers import expat

from textswarm.tables.reading.options import Limits
from textswarm.tables.reading.sources import NamedBytes, damaged, open_zip

_BYTES_PER_CELL = 32
_HEADER_ROOM = 1000  # rows above the first record; the exact count of records is checked as they are read
_CHUNK = 1 << 22
_CELL = re.compile(rb"""[<:]c\s[^<>]{0,200}?\br=["']([A-Za-z]{1,7})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")
_SHARED_CELL = re.compile(rb"""\bt=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>(\d{1,12})<""")
_STRING_END = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>")


def check_workbook(file: NamedBytes, limits: Limits) -> None:
    with open_zip(file, limits) as archive:
        if "content.xml" in archive.namelist():
            _check_open_document(archive, file.name, limits)
            return
        parts = [name for name in archive.namelist() if name.lower().endswith(".xml")]
        strings = [n for part in parts if "sharedstrings" in part.lower() for n in _lengths(archive, part)]
        for part in parts:
            _check_sheet(archive, part, strings, file.name, limits)


def _chunks(archive: zipfile.ZipFile, part: str) -> Iterator[bytes]:
    with archive.open(part) as content:
        while chunk := content.read(_CHUNK):
            yield chunk + content.readline(200)  # seldom parts a cell's tags, and this is an estimate


def _lengths(archive: zipfile.ZipFile, part: str) -> Iterator[int]:
    carried = 0
    for chunk in _chunks(archive, part):
        *whole, rest = _STRING_END.split(chunk)
        for string in whole:
            yield carried + len(string)
            carried = 0
        carried += len(rest)


def _check_sheet(archive: zipfile.ZipFile, part: str, strings: list[int], name: str, limits: Limits) -> None:
    height = width = text = 0
    for chunk in _chunks(archive, part):
        if cells := _CELL.findall(chunk):
            height = max(height, *(int(row) for _, row in cells))
            width = max(width, *map(_column_number, {letters for letters, _ in cells}))
        text += sum(strings[i] for i in map(int, _SHARED_CELL.findall(chunk)) if i < len(strings))
        limits.check_rows(name, height - _HEADER_ROOM)
        limits.check_unpacked(name, text + height * width * _BYTES_PER_CELL)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _check_open_document(archive: zipfile.ZipFile, name: str, limits: Limits) -> None:
    """Here one element can stand for a run of equal cells, rows or spaces."""
    row = column = rows = columns = width = text = 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, rows, columns, width
        if tag == "table:table":
            row = width = 0
        elif tag == "table:table-row":
            rows = int(attributes.get("table:number-rows-repeated", 1))
            row, column = row + rows, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            columns = int(attributes.get("table:number-columns-repeated", 1))
            column += columns
            if "office:value-type" in attributes:
                width = max(width, column)
                limits.check_rows(name, row - _HEADER_ROOM)
                limits.check_unpacked(name, text + row * width * _BYTES_PER_CELL)
        elif tag == "text:s":
            add_text(int(attributes.get("text:c", 1)))

    def add_text(length: int) -> None:
        nonlocal text
        text += length * rows * columns
        limits.check_unpacked(name, text)

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    parser.CharacterDataHandler = lambda data: add_text(len(data.strip()))
    if "META-INF/manifest.xml" in archive.namelist() and any(
        b"encryption-data" in chunk for chunk in _chunks(archive, "META-INF/manifest.xml")
    ):
        return  # the library says that it has a password
    try:
        with archive.open("content.xml") as content:
            parser.ParseFile(content)
    except expat.ExpatError as error:
        raise damaged(name) from error
