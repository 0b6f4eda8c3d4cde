"""Themes by groups of rows: shares with their bases and intervals, and the differences beyond chance."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from textswarm.arrays import Floats, Ints, Matrix, group_sums
from textswarm.errors import TextswarmError

FALSE_DISCOVERIES = 0.05
Z_95 = 1.959964
ENOUGH_FOR_TREND = 5  # expected rows, below which the trend test's normal curve does not hold


@dataclass(frozen=True, eq=False)
class Grouping:
    """Every row is in exactly one group."""

    names: list[str]
    of_row: Ints
    in_order: int  # this many groups, from the first, form a scale or a span of time
    notes: tuple[str, ...]  # what the reader should know of how rows were grouped
    where: str  # the words before a group's name in a sentence: "in", "where Rating is"
    along: str  # the words after "rises": "over time", "with Rating"


@dataclass(frozen=True, eq=False)
class Breakdown:
    """`table` has a row for each theme in each group.

    Its columns: cluster, theme, group, count, base (the group's rows that answered), share, low and
    high (the share's 95% interval), elsewhere (the share in all other groups), and mark ("higher",
    "lower", or "" if chance could explain the difference).
    """

    table: pd.DataFrame
    bases: dict[str, int]  # of each group, in the order to show them
    in_order: int
    trends: dict[int, str]  # "rises" or "falls", for clusters that do so along the groups in order
    findings: list[str]  # each mark and trend as a sentence, the surest first
    notes: tuple[str, ...]


def answering(memberships: Matrix, n_values: int, answered: np.ndarray | None) -> tuple[Matrix, Ints]:
    """The memberships of the rows that form the base, and which rows those are."""
    table = sparse.csr_array(memberships if sparse.issparse(memberships) else np.asarray(memberships))
    counted = table.sum(axis=1) if answered is None else answered
    if not table.shape[0] == n_values == len(counted):
        raise TextswarmError(
            f"There are {table.shape[0]:,} rows: give the column and the base a value for each."
        )
    rows = np.flatnonzero(counted)
    if not len(rows):
        raise TextswarmError("No row has an answer to count. Bring some texts back, or run again.")
    return table[rows], rows


def break_down(memberships: Matrix, grouping: Grouping, names: Mapping[int, str]) -> Breakdown:
    """`memberships` has a 0/1 column for each cluster."""
    if memberships.shape[1] != len(names):
        raise TextswarmError(
            f"There are {len(names)} names for {memberships.shape[1]} themes. Give one each."
        )
    names, n_groups = dict(sorted(names.items())), len(grouping.names)
    bases = np.bincount(grouping.of_row, minlength=n_groups)
    counts = group_sums(memberships.astype(float), grouping.of_row, n_groups, np.ones(bases.sum()))
    counts = counts.toarray().T.astype(int)
    table = _shares(counts, bases, names, grouping.names)
    scale = slice(grouping.in_order)
    slopes, trend_chances = _trend_test(counts[:, scale], bases[scale])
    # Differences and trends are two questions, which share the allowance for false alarms.
    questions = 1 if np.isnan(trend_chances).all() else 2
    cell_chances = questions * _corrected(_difference_test(counts, bases).ravel())
    trend_chances = questions * _corrected(trend_chances)

    direction = np.where(table["share"] > table["elsewhere"], "higher", "lower")
    table["mark"] = np.where(cell_chances <= FALSE_DISCOVERIES, direction, "")
    trends, findings = {}, []
    for theme in np.flatnonzero(trend_chances <= FALSE_DISCOVERIES):
        cluster = list(names)[theme]
        trends[cluster] = "rises" if slopes[theme] > 0 else "falls"
        halves = _halves(counts[theme, scale], bases[scale], grouping.names[scale])
        findings.append(
            (trend_chances[theme], f"“{names[cluster]}” {trends[cluster]} {grouping.along}: {halves}.")
        )
    findings += [
        (cell_chances[row], sentence) for row, sentence in _differences(table, trends, grouping.where).items()
    ]
    sentences = [sentence for _, sentence in sorted(findings)]
    shown = dict(zip(grouping.names, bases.tolist(), strict=True))
    return Breakdown(table, shown, grouping.in_order, trends, sentences, grouping.notes)


def wilson_interval(count: Ints, base: Ints) -> tuple[Floats, Floats]:
    """The 95% interval of a share. Unlike the usual one, it holds for small counts and for none."""
    middle = (count + Z_95**2 / 2) / (base + Z_95**2)
    half = Z_95 * np.sqrt(_ratio(count * (base - count), base) + Z_95**2 / 4) / (base + Z_95**2)
    return np.clip(middle - half, 0, 1), np.clip(middle + half, 0, 1)


def _ratio(count: Ints, base: Ints) -> Floats:
    return count / np.where(base > 0, base, np.nan)


def _shares(counts: Ints, bases: Ints, names: Mapping[int, str], groups: list[str]) -> pd.DataFrame:
    count, base = counts.ravel(), np.tile(bases, len(names))
    low, high = wilson_interval(count, base)
    return pd.DataFrame(
        {
            "cluster": np.repeat(list(names), len(groups)),
            "theme": [name for name in names.values() for _ in groups],
            "group": groups * len(names),
            "count": count,
            "base": base,
            "share": _ratio(count, base),
            "low": low,
            "high": high,
            "elsewhere": _ratio(np.repeat(counts.sum(axis=1), len(groups)) - count, bases.sum() - base),
        }
    )


def _difference_test(counts: Ints, bases: Ints) -> Floats:
    """Fisher's exact test of each group against all the others: twice the smaller tail."""
    from scipy.stats import hypergeom

    totals, everyone = counts.sum(axis=1, keepdims=True), bases.sum()
    at_most = hypergeom.cdf(counts, everyone, totals, bases)
    at_least = hypergeom.sf(counts - 1, everyone, totals, bases)
    chances = np.minimum(2 * np.minimum(at_most, at_least), 1)
    return np.where((bases > 0) & (bases < everyone), chances, np.nan)


def _trend_test(counts: Ints, bases: Ints) -> tuple[Floats, Floats]:
    """Cochran and Armitage's test on the groups' ranks: each theme's z, and its chance (NaN if untested)."""
    from scipy.stats import norm

    if np.count_nonzero(bases) < 3:
        return np.zeros(len(counts)), np.full(len(counts), np.nan)
    ranks = np.cumsum(bases) - bases / 2 - bases.sum() / 2
    overall = counts.sum(axis=1) / bases.sum()
    expected = np.minimum(overall, 1 - overall) * (bases.sum() - bases.max())
    variance = np.where(expected >= ENOUGH_FOR_TREND, overall * (1 - overall) * (bases @ ranks**2), np.nan)
    slopes = counts @ ranks / np.sqrt(variance)
    return slopes, 2 * norm.sf(np.abs(slopes))


def _corrected(chances: Floats) -> Floats:
    """Benjamini and Hochberg's correction, over every test that was made."""
    from scipy.stats import false_discovery_control

    tested, corrected = ~np.isnan(chances), chances.copy()
    corrected[tested] = false_discovery_control(chances[tested])
    return corrected


def _differences(table: pd.DataFrame, trends: dict[int, str], where: str) -> dict[int, str]:
    """A sentence for each marked row, but for "lower" where that only repeats something already said."""
    told = {*trends, *table["cluster"][table["mark"] == "higher"]}
    news = (table["mark"] == "higher") | ((table["mark"] == "lower") & ~table["cluster"].isin(told))
    return {
        row: f"“{cell['theme']}” is {'more' if cell['mark'] == 'higher' else 'less'} common {where} "
        f"{cell['group']}: {_of(cell['count'], cell['base'])}, "
        f"against {_percent(cell['elsewhere'])} of the rest."
        for row, cell in table[news].to_dict("index").items()
    }


def _halves(counts: Ints, bases: Ints, groups: list[str]) -> str:
    """A theme's share before and after the most even cut of the groups."""
    cut = 1 + int(np.abs(np.cumsum(bases)[:-1] - bases.sum() / 2).argmin())
    before, after = (_of(counts[part].sum(), bases[part].sum()) for part in (slice(cut), slice(cut, None)))
    return f"{before} up to {groups[cut - 1]}, then {after}"


def _of(count: int, base: int) -> str:
    return f"{_percent(count / base)} ({count:,} of {base:,})"


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.02 else f"{share:.0%}"
