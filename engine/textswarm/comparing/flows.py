"""How texts move between the clusters of two results."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from textswarm.core.arrays import Ints

MOST_CLUSTERS = 15  # on a side; the smaller ones are pooled
UNPLACED, POOLED = -1, -2


class Partition(Protocol):
    """A result, a trial, or the known classes."""

    @property
    def labels(self) -> Ints: ...

    @property
    def names(self) -> dict[int, str]: ...


@dataclass(frozen=True)
class Flows:
    """`counts[i, j]` texts are in `left[i]` and in `right[j]`. A side has its clusters' names by number."""

    left: dict[int, str]
    right: dict[int, str]
    counts: Ints


def flows_between(first: Partition, second: Partition) -> Flows:
    """The left side runs from large to small. The right follows it, so that few bands cross."""
    left, rows = _side(first)
    right, columns = _side(second)
    counts = np.zeros((len(left), len(right)), np.int64)
    np.add.at(counts, (rows, columns), 1)
    order = np.lexsort((-counts.sum(axis=0), counts.argmax(axis=0), np.array(list(right)) < 0))
    clusters = list(right)
    return Flows(left, {clusters[at]: right[clusters[at]] for at in order}, counts[:, order])


def _side(partition: Partition) -> tuple[dict[int, str], Ints]:
    """The groups that are shown, and each text's place among them."""
    clusters, places, sizes = np.unique(partition.labels, return_inverse=True, return_counts=True)
    by_size = [int(cluster) for cluster in clusters[np.argsort(-sizes, kind="stable")] if cluster >= 0]
    shown = by_size if len(by_size) <= MOST_CLUSTERS else by_size[: MOST_CLUSTERS - 1]
    names = {cluster: partition.names[cluster] for cluster in shown}
    if len(shown) < len(by_size):
        names[POOLED] = f"{len(by_size) - len(shown):,} smaller ones"
    if clusters[0] == UNPLACED:
        names[UNPLACED] = "(none)"
    position = {cluster: at for at, cluster in enumerate(names)}
    return names, np.array([position[cluster if cluster in names else POOLED] for cluster in clusters])[
        places
    ]
