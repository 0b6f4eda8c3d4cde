"""Text files: tables with a separator, and lists with one text on each line."""

import re
from dataclasses import replace

from textswarm.tables.reading.decoding import lines
from textswarm.tables.reading.dialects import find_dialect
from textswarm.tables.reading.grid import Parsed, Row, counted
from textswarm.tables.reading.options import Limits, ReadOptions
from textswarm.tables.reading.tabulate import tabulate

_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)  # Excel's hint


def read_delimited(
    text: str, name: str, options: ReadOptions, limits: Limits, *, expect_table: bool
) -> Parsed:
    separator = options.separator
    if hint := _SEPARATOR_LINE.match(text):
        text, separator = text[hint.end() :], hint[1] if separator is None else separator
    dialect = find_dialect(text, separator, options.quote, expect_table=expect_table)
    if not (dialect.separator or expect_table or options.header_row or options.quote):
        return read_lines(text, name, options, limits)
    mended, strays = dialect.mend_quotes(text)
    used = replace(options, format="delimited", separator=dialect.separator, quote=dialect.quote)
    parsed = tabulate(dialect.rows(mended), name, used, limits)
    if strays:
        line = sum(1 for _ in lines(text[: strays[0] + 1]))
        parsed.notices.append(
            f"{counted(len(strays), 'cell')} had unmatched quotation marks, which were kept as text "
            f"(first: line {line:,})."
        )
    return parsed


def delimited_rows(text: str, separator: str | None = None) -> list[Row]:
    if hint := _SEPARATOR_LINE.match(text):
        text, separator = text[hint.end() :], hint[1]
    dialect = find_dialect(text, separator, None, expect_table=True)
    return list(dialect.rows(dialect.mend_quotes(text)[0]))


def read_lines(text: str, name: str, options: ReadOptions, limits: Limits) -> Parsed:
    rows = ([line.rstrip("\r\n")] if line.strip() else [] for line in lines(text))
    parsed = tabulate(rows, name, ReadOptions(header_row=options.header_row or 0), limits)
    if not options.header_row and parsed.table.shape[1]:
        parsed.table.columns = ["text"]
    parsed.used = replace(parsed.used, format="lines", encoding=options.encoding)
    return parsed
