"""From the clusters of texts back to the rows of the user's table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

import numpy as np
import pandas as pd

from textswarm.core.arrays import Ints
from textswarm.text.selection import Answers, Mask
from textswarm.text.triage import EMPTY, NON_ANSWER

FILTERED_OUT = "filtered out"
SET_ASIDE_BY_HAND = "set aside by hand"
CLUSTERED = "in a cluster"
BASES = {
    "answered": "rows with an answer",
    "clustered": "rows in a cluster",
    "asked": "rows, blanks included",
}


@dataclass(frozen=True, eq=False)
class Base:
    """The rows that a percentage is a share of. As a string: "764 rows with an answer"."""

    rows: Mask
    wording: str

    @cached_property
    def size(self) -> int:
        return int(self.rows.sum())

    def share(self, count: int) -> float:
        return count / max(self.size, 1)

    def __str__(self) -> str:
        return f"{self.size:,} {self.wording}"


@dataclass(frozen=True, eq=False)
class LabelledRows:
    """`labels` and `notes` have an entry for each of `answers`, which come from the rows of `source`."""

    source: pd.DataFrame
    answers: Answers
    labels: Ints
    notes: Sequence[str]
    names: dict[int, str]
    several_per_row: bool

    @cached_property
    def main(self) -> pd.DataFrame:
        """Each row's `cluster` and `note`: those of its longest clustered text, or else of its longest."""
        lengths = np.fromiter(map(len, self.answers.texts), np.int64)
        notes = pd.Series(self.notes, dtype=str)
        order = np.lexsort((-lengths, notes != "", self.labels < 0, self.answers.rows))
        rows, first = np.unique(self.answers.rows[order], return_index=True)
        main = pd.DataFrame({"cluster": self.labels, "note": notes}).iloc[order[first]].set_axis(rows)
        filled = main.reindex(range(len(self.source))).fillna({"cluster": -1, "note": FILTERED_OUT})
        return filled.astype({"cluster": np.int64})

    @cached_property
    def answered(self) -> Mask:
        """The rows that say something, be it only "nothing"."""
        answered = np.zeros(len(self.source), dtype=bool)
        silent = pd.Series(self.notes, dtype=str).isin([EMPTY, NON_ANSWER]).to_numpy()
        answered[self.answers.rows[~silent]] = True
        return answered

    @cached_property
    def sizes(self) -> dict[int, int]:
        """How many rows name each cluster. A row counts once, however many of its texts are there."""
        pairs = pd.DataFrame({"row": self.answers.rows, "cluster": self.labels}).drop_duplicates()
        counts = pairs["cluster"].value_counts()
        return {cluster: int(counts.get(cluster, 0)) for cluster in self.names}

    def accounting(self) -> dict[str, int]:
        """How many rows are in a cluster, and how many are not for each reason. They add up to the table."""
        reasons = self.main["note"][self.main["cluster"] < 0].value_counts()
        return {CLUSTERED: len(self.source) - int(reasons.sum()), **reasons.to_dict()}

    def set_aside(self, base: Base) -> dict[str, int]:
        """For each reason, how many rows of `base` are in no cluster."""
        return self.main["note"][base.rows & (self.main["cluster"] < 0)].value_counts().to_dict()

    def base(self, kind: str) -> Base:
        """`kind` is a key of BASES."""
        return self._bases[kind]

    @cached_property
    def _bases(self) -> dict[str, Base]:
        clustered, asked = self.main["cluster"] >= 0, self.main["note"] != FILTERED_OUT
        counted = {"answered": self.answered, "clustered": clustered.to_numpy(), "asked": asked.to_numpy()}
        return {kind: Base(rows, BASES[kind]) for kind, rows in counted.items()}

    def memberships(self) -> pd.DataFrame:
        clusters = sorted(self.names)
        placed = self.labels >= 0
        flags = np.zeros((len(self.source), len(clusters)), dtype=np.int8)
        flags[self.answers.rows[placed], np.searchsorted(clusters, self.labels[placed])] = 1
        return pd.DataFrame(flags, columns=clusters)

    def table(self) -> pd.DataFrame:
        cluster = self.main["cluster"]
        added = {
            "cluster": cluster.astype("Int64").mask(cluster < 0),
            "cluster_name": cluster.map(self.names | {-1: ""}).astype(str),
            "cluster_note": self.main["note"],
        }
        if self.several_per_row:
            added |= {f"cluster: {self.names[key]}": flags for key, flags in self.memberships().items()}
        suffix = _free_suffix(added, self.source.columns)
        return pd.concat(
            [self.source, pd.DataFrame(added).add_suffix(suffix).set_axis(self.source.index)], axis=1
        )


def _free_suffix(wanted: Iterable[str], columns: Iterable[str]) -> str:
    """One suffix for all the new columns. Spreadsheets and databases ignore letter case in headers."""
    taken = {column.casefold() for column in columns}
    suffixes = chain([""], (f"_{number}" for number in count(2)))
    return next(
        suffix for suffix in suffixes if taken.isdisjoint((name + suffix).casefold() for name in wanted)
    )
