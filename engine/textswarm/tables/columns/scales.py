"""Values that have an order: numbers, bands like "18-24", and answer scales written in words."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from textswarm.core.arrays import Floats, Ints

MOSTLY = 0.8  # a column is numbers, or a scale, if this share of its filled rows is
# From the lowest step to the highest. Synonyms share a step.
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
    "not at all|none, not much|not very, a little|slightly, some|somewhat, moderately, quite a bit, "
    "a lot|very|very much, a great deal|extremely",
    "never, yearly, monthly, weekly, daily",
    "very low|lowest, low, medium|normal|moderate, high, very high|highest, urgent|critical",
    "detractor|negative, passive|neutral, promoter|positive",
)
_NUMBER = re.compile(r"([-+]?)[$€£¥₹]?(\d[\d.,']*|\.\d+)(e[-+]?\d{1,2})?[%$€£¥₹]?")
_STEP = re.compile(r"(<|under|lessthan|below|upto)?(?:>|over|morethan|above)?=?[$€£¥₹]?(\d[\d,]{0,14})")


def ordered_groups(
    keys: list[str], spellings: list[str], sizes: Ints, max_groups: int, bins: int
) -> dict[str, list[int]]:
    """If most rows' values have an order: the name of each step or bin, and the values in it.

    `keys` are the values in lower case and without spaces, and `sizes` their numbers of rows.
    """
    enough = max(MOSTLY * sizes[[key != "" for key in keys]].sum(), 1)
    numbers = read_numbers(keys)
    if sizes[~np.isnan(numbers)].sum() >= enough:
        if len(np.unique(numbers[~np.isnan(numbers)])) <= max_groups:
            return _bins(numbers, spellings, sizes, 0)
        return _bins(numbers, spellings, sizes, bins) if bins else {}
    if len(keys) <= 2 * max_groups:
        for steps in (_leading_numbers(keys), *(_places_on(scale, keys) for scale in SCALES)):
            known = steps[~np.isnan(steps)]
            fits = 1 < len(known) <= max_groups and len(set(known)) == len(known)
            if fits and sizes[~np.isnan(steps)].sum() >= enough:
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
