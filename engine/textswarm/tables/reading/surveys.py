"""The headers of several rows that Qualtrics and SurveyMonkey write."""

import re
from collections.abc import Sequence
from itertools import zip_longest

import pandas as pd

from textswarm.tables.reading.grid import Row

_PLAIN_ANSWER = {"", "Response", "Open-Ended Response"}  # SurveyMonkey's second row, where it adds nothing
_IMPORT_ID = re.compile(r"""\{\s*["']+ImportId["']""")


def header_height(rows: Sequence[Row]) -> int:
    """How many rows the header takes up, given the rows from its first onwards."""
    for height in (3, 2):
        if len(rows) >= height and any(_IMPORT_ID.match(cell) for cell in rows[height - 1]):
            return height
    if len(rows) > 1 and (_restates(rows[0], rows[1]) or _lists_options(rows[0], rows[1], rows[2:])):
        return 2
    return 1


def _restates(codes: Row, wordings: Row) -> bool:
    """Qualtrics without import ids: "StartDate" above "Start Date", or "V1" above "ResponseID"."""
    pairs = [
        (code.lower(), text.replace(" ", "").lower()) for code, text in zip(codes, wordings, strict=False)
    ]
    own = {"startdate", "enddate", "responseid", "recordeddate"}
    return any(text in own and code in (text, "v1") for code, text in pairs)


def _lists_options(questions: Row, options: Row, body: Sequence[Row]) -> bool:
    """SurveyMonkey: a question spans its options, and a cell repeats its option where it was chosen."""
    if "Open-Ended Response" in options:
        return True
    if not options or options[0].strip() or not all(row[0].strip() for row in body[:20] if any(row)):
        return False
    spanned = [i for i, (top, option) in enumerate(zip_longest(questions, options)) if option and not top]
    repeated = all(row[i] in ("", options[i]) for row in body for i in spanned if i < len(row))
    return "Response" in options or (len(spanned) > 0 and repeated)


def apply_header(table: pd.DataFrame, header: Sequence[Row]) -> tuple[pd.DataFrame, list[str], list[str]]:
    """The table, its columns' titles and their questions' wordings, from a header of one row or more."""
    width = table.shape[1]
    first, second = ([*row, *[""] * (width - len(row))] for row in (*header, [], [])[:2])
    if len(header) == 1 or not any(second) or any(_IMPORT_ID.match(cell) for cell in second):
        return table, first, [""] * width
    if len(header) > 2 or _restates(first, second) or (all(second) and all(first)):
        return table, first, second
    starts = [position for position in range(width) if first[position].strip() or position == 0]
    columns: list[tuple[str, pd.Series]] = []
    for start, end in zip(starts, [*starts[1:], width], strict=True):
        columns += _question_columns(first[start], [(second[i], table[i]) for i in range(start, end)])
    merged = pd.DataFrame({position: cells for position, (_, cells) in enumerate(columns)})
    return merged, [title for title, _ in columns], [""] * len(columns)


def _question_columns(question: str, block: list[tuple[str, pd.Series]]) -> list[tuple[str, pd.Series]]:
    """The options of one question as one column, followed by its write-in or matrix columns."""
    chosen: pd.Series | None = None
    others = []
    for option, cells in block:
        written_in = option in _PLAIN_ANSWER or "specify" in option.lower()
        if written_in or len(block) == 1 or not cells.isin(["", option]).all():
            others.append((question if option in _PLAIN_ANSWER else f"{question} - {option}", cells))
        elif chosen is None:
            chosen = cells
        else:
            chosen = (chosen + cells).mask((chosen != "") & (cells != ""), chosen + "; " + cells)
    return others if chosen is None else [(question, chosen), *others]
