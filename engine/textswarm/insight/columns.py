"""Which columns of a table are worth comparing themes by, and how each can be read."""

import re

import numpy as np
import pandas as pd

from textswarm.insight.dates import read_dates
from textswarm.insight.segments import MAX_GROUPS, MOSTLY, read_numbers

SAMPLED = 300  # filled cells of each column
_ABOUT_TIME = re.compile(r"date|time|year|day|month|created|submitted|_at$|fecha|datum|año|jahr|année", re.I)


def ways_to_compare(table: pd.DataFrame) -> dict[str, list[str]]:
    """For each column with anything in it, some of "values", "ranges" and "dates": the likeliest first.

    Columns come in the order of their promise: segments and ratings, then dates, then all the rest.
    """
    found = {}
    for name, column in table.items():
        filled = column[column != ""]
        if len(filled):
            found[str(name)] = _judged(
                filled.sample(min(SAMPLED, len(filled)), random_state=0), len(filled) / len(column)
            )
    return {name: ways for name, (_, ways) in sorted(found.items(), key=lambda item: item[1][0])}


def _judged(cells: pd.Series, share_filled: float) -> tuple[int, list[str]]:
    """The column's place in the order, and its ways."""
    n_values, dates = cells.nunique(), read_dates(cells)
    numbers = read_numbers([cell.replace(" ", "") for cell in cells])
    ways = (
        ["ranges", "values"]
        if n_values > MAX_GROUPS and np.isfinite(numbers).mean() >= MOSTLY
        else ["values"]
    )
    if (~np.isnat(dates.days)).mean() >= 0.5:
        # A salary of 45000 is also a day in a spreadsheet, so plain numbers need a header that says "date".
        if not dates.bare or _ABOUT_TIME.search(str(cells.name)):
            return 1, ["dates", *ways] if dates.bare or n_values <= MAX_GROUPS else ["dates"]
        ways.append("dates")
    is_segment = 1 < n_values <= min(MAX_GROUPS, len(cells) / 2) and share_filled >= 0.5
    return (0 if is_segment else 2), ways
