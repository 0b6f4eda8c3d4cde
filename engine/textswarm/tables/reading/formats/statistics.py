"""The files of SPSS, Stata and SAS, with their labels in place of their codes."""

import io
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from textswarm.core.errors import TextswarmError
from textswarm.core.wording import counted
from textswarm.tables.reading.cells import cell_text
from textswarm.tables.reading.grid import BYTES_PER_CELL, Parsed, distinct_names, gather, listed
from textswarm.tables.reading.options import Limits, ReadOptions
from textswarm.tables.reading.sources import damaged

_MARKS = {
    "read_sav": re.compile(rb"\$FL[23]"),
    # Before version 13: a format number, the byte order, and a 1.
    "read_dta": re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\x00"),
    "read_sas7bdat": re.compile(rb"\0{12}\xc2\xea\x81\x60"),
}


def recognises(data: bytes) -> bool:
    return any(mark.match(data) for mark in _MARKS.values())


def read(data: bytes, name: str, options: ReadOptions, limits: Limits) -> Parsed:
    import pyreadstat

    reader = getattr(pyreadstat, next(reader for reader, mark in _MARKS.items() if mark.match(data)))
    given = {"encoding": options.encoding, "output_format": "dict"}
    try:
        about = reader(io.BytesIO(data), metadataonly=True, user_missing=True, **given)[1]
        rows = about.number_rows or 0  # SPSS need not say
        limits.check_rows(name, rows)
        limits.check_unpacked(name, rows * about.number_columns * BYTES_PER_CELL)
        columns = reader(io.BytesIO(data), **given)[0]
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError) as error:
        if isinstance(error, UnicodeError) or "encoding" in str(error) or "character set" in str(error):
            raise TextswarmError(
                f"The texts of {name} are not in the encoding that it declares: name one, such as cp1252."
            ) from error
        raise damaged(name) from error
    cells = (_cells(values, column, about) for column, values in columns.items())
    table = gather(map(list, zip(*cells, strict=True)), name, limits, width=len(columns))
    labels = {column: label for column, label in about.column_names_to_labels.items() if label}
    parsed = Parsed(table.set_axis(distinct_names(list(columns)), axis=1), wordings=labels)
    if labelled := list(about.variable_value_labels):
        where = f"{counted(len(labelled), 'column')}: {listed(labelled)}"
        parsed.notices.append(f"Codes were read as their labels in {where}.")
    if missing := list(about.missing_ranges):
        parsed.notices.append(f"Values that the file declares missing are empty in {listed(missing)}.")
    parsed.used = ReadOptions(encoding=options.encoding)
    return parsed


def _cells(values: list[Any], column: str, about: Any) -> Iterator[str]:
    labels = about.variable_value_labels.get(column, {})
    single = about.readstat_variable_types[column] == "float"  # Stata's default, which holds 7 digits
    for value in values:
        shown = float(str(np.float32(value))) if single and isinstance(value, float) else value
        yield labels.get(value) or cell_text(shown)
