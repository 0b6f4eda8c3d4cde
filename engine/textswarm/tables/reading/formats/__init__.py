"""The formats that are read. To add one, write its module and give it a line in `CATALOGUE`.

A module has `recognises(content)` and `read(content, name, options, limits)`, which returns a `Parsed`. The
content is the file's bytes for a binary format, and its decoded text for any other.
"""

from importlib import import_module
from typing import Any, NamedTuple


class Format(NamedTuple):
    title: str
    module: str
    suffixes: str = ""  # a text file with one of these is taken to be of this format
    binary: bool = False  # known by its content alone

    @property
    def reader(self) -> Any:
        return import_module(f"{__name__}.{self.module}")


# The first that fits a file reads it.
CATALOGUE = {
    "workbook": Format("Excel or OpenDocument", "workbooks", ".xlsx .xlsm .xlsb .xls .ods", binary=True),
    "parquet": Format("Parquet", "parquet", ".parquet", binary=True),
    "json": Format("JSON or JSON Lines", "nested", ".json .jsonl .ndjson"),
    "references": Format(
        "References (RIS, MEDLINE, Web of Science)", "references", ".ris .nbib .medline .ciw"
    ),
}
DELIMITED_SUFFIXES = {".csv", ".tsv", ".tab", ".psv"}
TABLE_SUFFIXES = DELIMITED_SUFFIXES.union(*(each.suffixes.split() for each in CATALOGUE.values()))
