"""Themes by any other column: its values, or its numbers in bins."""

import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from textswarm.arrays import Floats, Ints, Matrix
from textswarm.errors import SettingError
from textswarm.insight.breakdown import Breakdown, Grouping, answering, break_down

BLANK = "(blank)"
MAX_GROUPS = 12
BINS = 5
MOSTLY = 0.8  # a column is numbers, or a scale, if this share of its filled rows is
# Answer scales that are written in words, from the lowest step to the highest. Synonyms share a step.
SCALES = (
    "strongly disagree, disagree, somewhat disagree|slightly disagree, neutral|neither agree nor disagree, "
    "somewhat agree|slightly agree, agree, strongly agree",
    "extremely dissatisfied, very dissatisfied, dissatisfied, somewhat dissatisfied, "
    "neutral|neither satisfied nor dissatisfied, somewhat satisfied, satisfied, very satisfied, "
    "extremely satisfied",
    "extremely unlikely, very unlikely, unlikely, somewhat unlikely, neutral|neither likely nor unlikely, "
    "somewhat likely, likely, very likely, extremely likely",
    "very poor|very bad|terrible, poor|bad, fair|average|ok|neutral, good, very good, excellent",
    "never, rarely|seldom, sometimes|occasionally, often|frequently, very often|usually, always",
    "never, yearly, monthly, weekly, daily",
    "very low|lowest, low, medium|normal|moderate, high, very high|highest, urgent|critical",
    "detractor|negative, passive|neutral, promoter|positive",
)
_NUMBER = re.compile(r"([-+]?)[$€£¥₹]?(\d[\d.,']*|\.\d+)(e[-+]?\d{1,2})?[%$€£¥₹]?")
_STEP = re.compile(r"(<|under|lessthan|below|upto)?(?:>|over|morethan|above)?=?[$€£¥₹]?(\d[\d,]{0,14})")


def by_segment(
    memberships: Matrix,
    column: Sequence[str],
    names: Mapping[int, str],
    *,
    answered: np.ndarray | None = None,
    max_groups: int = MAX_GROUPS,
    bins: int = BINS,
) -> Breakdown:
    """`memberships` is rows by clusters, 0 or 1, with a column for each of `names` by rising number.

    The base is the rows marked in `answered`, by default those with a theme. Numbers with more than
    `max_groups` values go in `bins` of about equal size; with `bins=0` they are codes, like any other value.
    """
    if max_groups < 2 or bins < 0:
        raise SettingError(
            "There must be room for a comparison. Give max_groups of 2 or more, bins of 0 or more."
        )
    memberships, rows = answering(memberships, len(column), answered)
    return break_down(memberships, group_values(cell_texts(column).iloc[rows], max_groups, bins), names)


def cell_texts(column: Sequence[str]) -> pd.Series:
    return pd.Series(column, dtype="string").fillna("")


def group_values(cells: pd.Series, max_groups: int, bins: int) -> Grouping:
    """Numbers and scales in their order, then other values by falling size, then the rare, then blanks."""
    value_of_row, keys, spellings = _distinct_values(cells)
    sizes = np.bincount(value_of_row)
    filled = np.array([key != "" for key in keys])
    ordered = _ordered_groups(keys, spellings, sizes, sizes[filled].sum(), max_groups, bins)
    groups = dict(ordered)
    filled[[value for values in ordered.values() for value in values]] = False
    by_size = np.argsort(-sizes, kind="stable")
    others = by_size[filled[by_size]]
    room = max(max_groups - len(groups), 2)
    named, rare = np.split(others, [room if len(others) <= room else room - 1])
    notes = []
    for value in named:
        groups.setdefault(spellings[value], []).append(value)
    if len(rare):
        groups.setdefault(f"({len(rare):,} other values)", []).extend(rare)
        notes.append(f"The {len(rare):,} rarest values are counted as one group.")
    if "" in keys:
        groups.setdefault(BLANK, []).append(keys.index(""))
    group_of_value = np.empty(len(keys), int)
    for group, values in enumerate(groups.values()):
        group_of_value[values] = group
    title = textwrap.shorten(str(cells.name or ""), 40, placeholder="…").lstrip("…") or "the value"
    of_row = group_of_value[value_of_row]
    return Grouping(list(groups), of_row, len(ordered), tuple(notes), f"where {title} is", f"with {title}")


def _distinct_values(cells: pd.Series) -> tuple[Ints, list[str], list[str]]:
    """Each row's value, and each value's key and commonest spelling. Case and spacing make no difference."""
    cell_of_row, written = pd.factorize(cells, sort=True)
    tidy = [" ".join(cell.split()) for cell in written.tolist()]
    folded = [unicodedata.normalize("NFKC", cell).casefold().replace(" ", "") for cell in tidy]
    value_of_cell, keys = pd.factorize(np.array(folded, object))
    commonest = np.argsort(-np.bincount(cell_of_row), kind="stable")
    _, first = np.unique(value_of_cell[commonest], return_index=True)
    return value_of_cell[cell_of_row], keys.tolist(), [tidy[cell] for cell in commonest[first]]


def _ordered_groups(
    keys: list[str], spellings: list[str], sizes: Ints, n_filled: int, max_groups: int, bins: int
) -> dict[str, list[int]]:
    """The values that have an order, if most do: the name of each step or bin, and the values in it."""
    numbers = read_numbers(keys)
    if bins and sizes[~np.isnan(numbers)].sum() >= max(MOSTLY * n_filled, 1):
        return _bins(
            numbers, spellings, sizes, bins if len(set(numbers[~np.isnan(numbers)])) > max_groups else 0
        )
    if len(keys) <= 2 * max_groups:
        for steps in (_leading_numbers(keys), *(_places_on(scale, keys) for scale in SCALES)):
            known = steps[~np.isnan(steps)]
            fits = 1 < len(known) <= max_groups and len(set(known)) == len(known)
            if fits and sizes[~np.isnan(steps)].sum() >= MOSTLY * n_filled:
                return _bins(steps, spellings, sizes, 0)
    return {}


def _bins(numbers: Floats, spellings: list[str], sizes: Ints, bins: int) -> dict[str, list[int]]:
    """Bins of about equal size, named by their ends as written. With none, each number is its own."""
    values = np.argsort(numbers, kind="stable")[: np.count_nonzero(~np.isnan(numbers))]
    _, bin_of = np.unique(numbers[values], return_inverse=True)
    if bins:
        rows = np.bincount(bin_of, sizes[values])
        bin_of = ((np.cumsum(rows) - rows / 2) * bins // rows.sum())[bin_of]
    groups = {}
    for part in np.split(values, np.flatnonzero(np.diff(bin_of)) + 1):
        single = numbers[part[0]] == numbers[part[-1]]
        name = (
            spellings[part[sizes[part].argmax()]]
            if single
            else f"{spellings[part[0]]} to {spellings[part[-1]]}"
        )
        groups[name] = part.tolist()
    return groups


def read_numbers(keys: list[str]) -> Floats:
    """NaN for what is no number. Whether a comma is the decimal mark is decided for the whole column."""
    matches = [_NUMBER.fullmatch(key.replace("−", "-")) for key in keys]
    marks = Counter(_decimal_mark(match[2]) for match in matches if match)
    digits = str.maketrans(",", ".", ".'") if marks[","] > marks["."] else str.maketrans("", "", ",'")
    plain = [match[1] + match[2].translate(digits) + (match[3] or "") if match else "" for match in matches]
    return pd.to_numeric(pd.Series(plain), errors="coerce").to_numpy(float)


def _decimal_mark(digits: str) -> str:
    """The mark that this number shows to be the decimal one, or "" if it could be read both ways."""
    marks = re.findall("[.,]", digits)
    if len(marks) > 1 and len(set(marks)) == 1:
        return "," if marks[0] == "." else "."
    return "" if not marks or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits) else marks[-1]


def _leading_numbers(keys: list[str]) -> Floats:
    """The order of values like "Under 18", "18-24", "65+" and "1 - Poor"."""
    matches = map(_STEP.match, keys)
    return np.array([int(m[2].replace(",", "")) - 0.5 * bool(m[1]) if m else np.nan for m in matches])


def _places_on(scale: str, keys: list[str]) -> Floats:
    steps = scale.replace(" ", "").split(",")
    place = {word: number for number, step in enumerate(steps) for word in step.split("|")}
    return np.array([place.get(key, np.nan) for key in keys], float)
