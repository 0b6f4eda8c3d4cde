"""One file to its reader, chosen by its content first and its extension second."""

import re
from dataclasses import replace

from textswarm.core.errors import TextswarmError
from textswarm.tables.reading.decoding import decode
from textswarm.tables.reading.formats import CATALOGUE, TABLE_SUFFIXES
from textswarm.tables.reading.formats.delimited import read_delimited, read_lines
from textswarm.tables.reading.grid import Parsed, gather_records
from textswarm.tables.reading.options import Limits, ReadOptions
from textswarm.tables.reading.sources import NamedBytes, damaged

_FENCED = re.compile(r"```\w*\r?\n(.*\n)```", re.DOTALL)  # as copied from a chat or a README
_MARKUP = re.compile(r"\s*(?:<\?xml\s|<!doctype html|<html[\s>]|<table[\s>]|\{\\rtf)", re.IGNORECASE)


def read_file(file: NamedBytes, options: ReadOptions, limits: Limits) -> Parsed:
    for each in CATALOGUE.values():
        if each.binary and each.reader.recognises(file.data):
            return each.reader.read(file.data, file.name, options, limits)
        if each.binary and file.suffix in each.suffixes.split() and len(file.data) < 8:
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


def text_format(text: str, suffix: str) -> str | None:
    """The format of the catalogue that this is, if any."""
    known = ((name, each) for name, each in CATALOGUE.items() if not each.binary)
    return next(
        (n for n, each in known if suffix in each.suffixes.split() or each.reader.recognises(text)), None
    )


def _read_text(text: str, file: NamedBytes, options: ReadOptions, limits: Limits) -> Parsed:
    kind = options.format
    if kind in (None, "pasted") and options.separator is None:
        kind = text_format(text, file.suffix)
        if kind is None and _MARKUP.match(text[:1000]):
            raise TextswarmError(
                f"{file.name} is a web page, XML or rich text: open it and save it as xlsx, CSV or plain "
                "text, or set the format to read it as it is."
            )
    used = ReadOptions(format=kind, encoding=options.encoding)
    if kind in CATALOGUE:
        return replace(CATALOGUE[kind].reader.read(text, file.name, options, limits), used=used)
    if kind == "documents":
        return Parsed(gather_records([{"text": text.strip()}], file.name, limits), used)
    if kind == "lines":
        return read_lines(text, file.name, options, limits)
    expect_table = kind == "delimited" or file.suffix in TABLE_SUFFIXES
    return read_delimited(text, file.name, options, limits, expect_table=expect_table)
