"""One file to its reader, chosen by its content first and its extension second."""

import re
from dataclasses import replace

from textswarm.core.errors import TextswarmError
from textswarm.tables.reading.decoding import decode
from textswarm.tables.reading.delimited import read_delimited, read_lines
from textswarm.tables.reading.grid import Parsed, gather_records
from textswarm.tables.reading.nested import looks_like_json, read_json
from textswarm.tables.reading.options import Limits, ReadOptions
from textswarm.tables.reading.parquet import is_parquet, read_parquet
from textswarm.tables.reading.references import looks_like_references, read_references
from textswarm.tables.reading.sources import NamedBytes, damaged
from textswarm.tables.reading.workbooks import is_workbook, read_workbook

_DELIMITED = {".csv", ".tsv", ".tab", ".psv"}
_JSON_LINES = {".jsonl", ".ndjson"}
_REFERENCES = {".ris", ".nbib", ".medline", ".ciw"}
_BINARY = {".xlsx", ".xlsm", ".xlsb", ".ods", ".parquet"}
TABLE_SUFFIXES = _DELIMITED | _JSON_LINES | _REFERENCES | _BINARY | {".json", ".xls"}
_FENCED = re.compile(r"```\w*\r?\n(.*\n)```", re.DOTALL)  # as copied from a chat or a README
_MARKUP = re.compile(r"\s*(?:<\?xml\s|<!doctype html|<html[\s>]|<table[\s>]|\{\\rtf)", re.IGNORECASE)


def read_file(file: NamedBytes, options: ReadOptions, limits: Limits) -> Parsed:
    if is_workbook(file):
        return read_workbook(file, options, limits)
    if is_parquet(file):
        return read_parquet(file, limits)
    if file.suffix in _BINARY and len(file.data) < 8:
        raise damaged(file.name)
    text, encoding = decode(file, options.encoding)
    if options.encoding is None and text.isascii() and len(text) == len(file.data):
        encoding = "ASCII"  # the name that fits, in place of a superset's
    if text.startswith("```") and (fenced := _FENCED.fullmatch(text.rstrip())):
        text = fenced[1]
    parsed = _read_text(text, file, replace(options, encoding=encoding, sheet=None), limits)
    if options.encoding is None and not text.isascii() and not encoding.lower().startswith("utf"):
        parsed.notices.append(f"The encoding was taken to be {encoding}. If letters look wrong, set another.")
    return parsed


def _read_text(text: str, file: NamedBytes, options: ReadOptions, limits: Limits) -> Parsed:
    pasted = options.format == "pasted"
    match _guess_format(text, file, options) if pasted or not options.format else options.format:
        case "json":
            return read_json(text, file.name, options, limits, one_per_line=file.suffix in _JSON_LINES)
        case "references":
            return read_references(text, file.name, options, limits)
        case "lines":
            return read_lines(text, file.name, options, limits)
        case "documents":
            table = gather_records([{"text": text.strip()}], file.name, limits)
            return Parsed(table, ReadOptions(format="documents", encoding=options.encoding))
    expect_table = options.format == "delimited" or file.suffix in TABLE_SUFFIXES
    return read_delimited(text, file.name, options, limits, expect_table=expect_table)


def _guess_format(text: str, file: NamedBytes, options: ReadOptions) -> str:
    if options.separator is not None:
        return "delimited"
    if file.suffix in _JSON_LINES or file.suffix == ".json" or looks_like_json(text):
        return "json"
    if file.suffix in _REFERENCES or looks_like_references(text):
        return "references"
    if _MARKUP.match(text[:1000]):
        raise TextswarmError(
            f"{file.name} is a web page, XML or rich text: open it and save it as xlsx, CSV or plain text, "
            "or set the format to read it as it is."
        )
    return "delimited"
