"""The formats that are read. To add one, write its module and give it a line in `CATALOGUE`.

A module has `recognises(content)` and `read(content, name, options, limits)`, which returns a `Parsed`. The
content is the file's bytes for a binary format, and its decoded text for any other. Every module is imported
to try a file, so it imports its library only when it reads.
"""

from importlib import import_module
from typing import Any, NamedTuple


class Format(NamedTuple):
    title: str
    module: str
    suffixes: str = ""  # a text file with one of these is taken to be of this format
    binary: bool = False  # known by its content alone
    quotable: bool = False  # a cell may quote it, so a CSV file is never taken for it
    # It comes among other files. The module also has `members(files)` and `read_members(files, ...)`.
    bundled: bool = False

    @property
    def reader(self) -> Any:
        return import_module(f"{__name__}.{self.module}")


# The first that fits a file reads it.
CATALOGUE = {
    "workbook": Format("Excel or OpenDocument", "workbooks", ".xlsx .xlsm .xlsb .xls .ods", binary=True),
    "parquet": Format("Parquet", "parquet", ".parquet", binary=True),
    "statistics": Format("SPSS, Stata or SAS", "statistics", ".sav .zsav .dta .sas7bdat", binary=True),
    "slack": Format("Slack export", "slack", bundled=True),
    "twitter": Format("Twitter archive", "twitter", bundled=True),
    "json": Format("JSON or JSON Lines", "nested", ".json .jsonl .ndjson"),
    "references": Format(
        "References (RIS, MEDLINE, Web of Science)", "references", ".ris .nbib .medline .ciw"
    ),
    "bibtex": Format("BibTeX", "bibtex", ".bib .bibtex", quotable=True),
    "subtitles": Format("Transcript in cues (VTT, SRT)", "subtitles", ".vtt .srt .sbv", quotable=True),
    "meeting": Format("Meeting transcript or chat (Zoom, Teams)", "meetings", quotable=True),
    "whatsapp": Format("WhatsApp chat", "whatsapp", quotable=True, bundled=True),
}
DELIMITED_SUFFIXES = {".csv", ".tsv", ".tab", ".psv"}
TABLE_SUFFIXES = DELIMITED_SUFFIXES.union(*(each.suffixes.split() for each in CATALOGUE.values()))
