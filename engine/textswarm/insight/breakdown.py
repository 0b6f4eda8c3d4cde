"""Themes by groups of rows: shares with their bases and intervals, and the differences beyond chance."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from textswarm.core.arrays import Ints, Matrix, Sparse
from textswarm.core.errors import TextswarmError
from textswarm.core.wording import percent
from textswarm.insight import chance


@dataclass(frozen=True, eq=False)
class Grouping:
    """Row `rows[i]` is in group `groups[i]`. Every row is in a group, and may be in several."""

    rows: Ints
    groups: Ints
    phrases: dict[str, str]  # each group's name, and its words in a sentence: "in May 2025"
    in_order: int  # this many groups, from the first, form a scale or a span of time
    along: str  # the words after "rises": "over time", "with Rating"
    notes: tuple[str, ...]  # what the reader should know of how rows were grouped


@dataclass(frozen=True, eq=False)
class Breakdown:
    """`table` has a row for each theme in each group.

    Its columns: cluster, theme, group, count, base (the group's rows that answered), share, low and
    high (the share's 95% interval), elsewhere (the share in all other rows), and mark ("higher",
    "lower", or "" if chance could explain the difference).
    """

    table: pd.DataFrame
    bases: dict[str, int]  # of each group, in the order to show them
    in_order: int
    trends: dict[int, str]  # "rises" or "falls", for clusters that do so along the groups in order
    findings: list[str]  # each mark and trend as a sentence, the surest first
    notes: tuple[str, ...]


def answering(memberships: Matrix, n_values: int, answered: np.ndarray | None) -> tuple[Sparse, Ints]:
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


def break_down(memberships: Sparse, grouping: Grouping, names: Mapping[int, str]) -> Breakdown:
    """`memberships` has a 0/1 column for each cluster."""
    everyone, n_themes = memberships.shape
    if n_themes != len(names):
        raise TextswarmError(f"There are {len(names)} names for {n_themes} themes. Give one each.")
    names, groups = dict(names), list(grouping.phrases)
    pairs = (np.ones(len(grouping.rows), int), (grouping.rows, grouping.groups))
    belongs = sparse.csr_array(pairs, shape=(everyone, len(groups))).sign()
    counts = (memberships.T @ belongs).toarray().astype(int)
    bases, totals = belongs.sum(axis=0), memberships.astype(int).sum(axis=0)

    scale = slice(grouping.in_order)
    slopes, trend_chances = chance.trend_test(counts[:, scale], bases[scale])
    cell_chances = chance.difference_test(counts, bases, totals, everyone).ravel()
    cell_chances, trend_chances = chance.corrected(cell_chances, trend_chances)

    table = _shares(counts, bases, names, groups)
    table["elsewhere"] = chance.share(totals[:, None] - counts, everyone - bases).ravel()
    direction = np.where(table["share"] > table["elsewhere"], "higher", "lower")
    table["mark"] = np.where(cell_chances <= chance.FALSE_DISCOVERIES, direction, "")
    trends, findings = {}, {}
    for theme, (cluster, name) in enumerate(names.items()):
        if trend_chances[theme] <= chance.FALSE_DISCOVERIES:
            trends[cluster] = "rises" if slopes[theme] > 0 else "falls"
            halves = _halves(counts[theme, scale], bases[scale], groups[scale])
            findings[f"“{name}” {trends[cluster]} {grouping.along}: {halves}."] = trend_chances[theme]
    for row, sentence in _differences(table, trends, grouping.phrases).items():
        findings[sentence] = cell_chances[row]
    return Breakdown(
        table=table,
        bases=dict(zip(groups, bases.tolist(), strict=True)),
        in_order=grouping.in_order,
        trends=trends,
        findings=sorted(findings, key=findings.__getitem__),
        notes=grouping.notes,
    )


def _shares(counts: Ints, bases: Ints, names: Mapping[int, str], groups: list[str]) -> pd.DataFrame:
    count, base = counts.ravel(), np.tile(bases, len(names))
    low, high = chance.wilson_interval(count, base)
    return pd.DataFrame(
        {
            "cluster": np.repeat(list(names), len(groups)),
            "theme": [name for name in names.values() for _ in groups],
            "group": groups * len(names),
            "count": count,
            "base": base,
            "share": chance.share(count, base),
            "low": low,
            "high": high,
        }
    )


def _differences(table: pd.DataFrame, trends: dict[int, str], phrases: dict[str, str]) -> dict[int, str]:
    """A sentence for each marked row, but for "lower" where that only repeats something already said."""
    told = {*trends, *table["cluster"][table["mark"] == "higher"]}
    news = (table["mark"] == "higher") | ((table["mark"] == "lower") & ~table["cluster"].isin(told))
    return {
        row: f"“{cell['theme']}” is {'more' if cell['mark'] == 'higher' else 'less'} common "
        f"{phrases[cell['group']]}: {_of(cell['count'], cell['base'])}, "
        f"against {percent(cell['elsewhere'])} of the rest."
        for row, cell in table[news].to_dict("index").items()
    }


def _halves(counts: Ints, bases: Ints, groups: list[str]) -> str:
    """A theme's share before and after the most even cut of the groups."""
    cut = 1 + int(np.abs(np.cumsum(bases)[:-1] - bases.sum() / 2).argmin())
    before, after = (_of(counts[part].sum(), bases[part].sum()) for part in (slice(cut), slice(cut, None)))
    return f"{before} up to {groups[cut - 1]}, then {after}"


def _of(count: int, base: int) -> str:
    return f"{percent(count / base)} ({count:,} of {base:,})"
