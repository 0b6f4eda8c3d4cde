"""Section 5.2: the Global Silhouette from a table of similarities between sub-groups and texts."""

import numpy as np

from textswarm.core.arrays import Floats, Ints, Matrix, dense, group_sums
from textswarm.core.compiling import kernel

INVALID = -1.0  # the fitness of a position that has lost a cluster, so that it never becomes a pbest
_ROWS_AT_ONCE = 256
_LEAST_DISTANCE = np.float32(1e-5)  # below this, a distance is float32's rounding


def t_table(vectors: Matrix, weights: Ints, groups: Ints) -> Floats:
    """Each sub-group's summed similarity to each text. With one text a group, it is the similarity matrix."""
    n_groups = int(groups.max()) + 1
    sums = group_sums(vectors, groups, n_groups, weights)
    table = np.empty((n_groups, len(groups)), np.float32)
    for first in range(0, n_groups, _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        table[rows] = (vectors @ dense(sums[rows]).T).T
    return table


class GlobalSilhouette:
    """Scores a swarm's positions.

    Each particle keeps its clusters' totals of the T-table, so a move costs only the rows that moved.
    """

    def __init__(self, vectors: Matrix, weights: Ints, groups: Ints, n_clusters: int, n_particles: int):
        self._table = t_table(vectors, weights, groups)
        self._weights = weights.astype(np.float64)
        self._groups = groups
        self._to_self = (vectors * vectors).sum(axis=1).astype(np.float64)
        self._totals = np.zeros((n_particles, n_clusters, len(groups)))
        self._totalled = np.full((n_particles, len(self._table)), -1, np.int32)

    def __call__(self, particle: int, position: Ints) -> float:
        totals = self._totals[particle]
        move_totals(totals, self._table, self._totalled[particle], position)
        return global_silhouette(totals, self._to_self, self._weights, position[self._groups])


@kernel(fastmath=True)
def move_totals(totals: Floats, table: Floats, totalled: Ints, position: Ints) -> None:
    """Bring `totals` and `totalled`, the position that they are for, up to date. -1 is "not yet added"."""
    for group in range(len(position)):
        old, new = totalled[group], position[group]
        if old == new:
            continue
        row, gaining = table[group], totals[new]
        for text in range(len(row)):
            gaining[text] += row[text]
        if old >= 0:
            losing = totals[old]
            for text in range(len(row)):
                losing[text] -= row[text]
        totalled[group] = new


@kernel(fastmath=True)
def global_silhouette(totals: Floats, to_self: Floats, weights: Floats, labels: Ints) -> float:
    """The mean over clusters of their texts' mean of Equation 1. A text alone in its cluster scores 0."""
    n_clusters, n_texts = totals.shape
    sizes = np.zeros(n_clusters)
    for text in range(n_texts):
        sizes[labels[text]] += weights[text]
    if sizes.min() == 0:
        return INVALID
    to_nearest = np.full(n_texts, -1.0)
    for cluster in range(n_clusters):
        row, share = totals[cluster], 1 / sizes[cluster]
        for text in range(n_texts):
            similarity = row[text] * share if labels[text] != cluster else -1.0
            to_nearest[text] = max(to_nearest[text], similarity)
    total = 0.0
    for text in range(n_texts):
        size = sizes[labels[text]]
        if size > 1:
            a = max(0.0, 1 - (totals[labels[text], text] - to_self[text]) / (size - 1))
            b = max(0.0, 1 - to_nearest[text])
            if max(a, b) > _LEAST_DISTANCE:
                total += weights[text] * (b - a) / (max(a, b) * size)
    return total / n_clusters
