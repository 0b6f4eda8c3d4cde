"""What the tuned swarm searches: sub-groups to be labelled, and the fitness of a labelling."""

import numpy as np
from scipy import sparse

from textswarm.core.arrays import Floats, Ints, Matrix, dense, group_sizes, group_sums, unit_rows
from textswarm.core.compiling import kernel
from textswarm.methods.swarm.silhouette import mean_over_clusters, mean_over_texts, silhouettes_from


class Landscape:
    """A position is a cluster number for each sub-group."""

    def __init__(self, vectors: Matrix, weights: Ints, groups: Ints, n_clusters: int, by_text: bool = True):
        self.weights = weights.astype(np.float64)
        self.groups = groups
        self.n_clusters = n_clusters
        self.n_dimensions = int(groups.max()) + 1
        self.masses = np.bincount(groups, self.weights)
        self.sums = group_sums(vectors, groups, self.n_dimensions, weights)
        self.directions = unit_rows(self.sums)
        self._texts = _columns(vectors)
        self._directions = _columns(self.directions)
        self._own_dots = (vectors * vectors).sum(axis=1)
        self._mean = mean_over_texts if by_text else mean_over_clusters

    def cluster_sums(self, position: Ints) -> Floats:
        if sparse.issparse(self.sums):
            return dense(group_sums(self.sums, position, self.n_clusters, np.ones(self.n_dimensions)))
        return add_rows(self.sums, position, self.n_clusters)

    def similarities(self, centres: Floats) -> Floats:
        """A row per centre, a column per sub-group."""
        return np.ascontiguousarray(centres @ self._directions)

    def to_centres(self, position: Ints) -> Floats:
        return self.similarities(unit_rows(self.cluster_sums(position)))

    def fitness(self, position: Ints) -> float:
        labels = position[self.groups]
        dots = np.ascontiguousarray(self.cluster_sums(position) @ self._texts)
        sizes = group_sizes(position, self.masses, self.n_clusters)
        return self._mean(silhouettes_from(dots, self._own_dots, labels, sizes), self.weights, labels)


def _columns(rows: Matrix) -> Matrix:
    return rows.T if sparse.issparse(rows) else np.ascontiguousarray(rows.T)


def add_rows(rows: Floats, labels: Ints, n_labels: int) -> Floats:
    sums = np.zeros((n_labels, rows.shape[1]), np.float32)
    _add_rows(rows, labels, sums)
    return sums


@kernel(fastmath=True)
def _add_rows(rows: Floats, labels: Ints, sums: Floats) -> None:
    for row in range(len(labels)):
        total, values = sums[labels[row]], rows[row]
        for column in range(len(values)):
            total[column] += values[column]


def best_rows(table: Floats) -> tuple[Ints, Floats]:
    """Each column's largest value and the first row that holds it."""
    rows, values = np.zeros(table.shape[1], np.int32), table[0].copy()
    _raise_to_best(table, rows, values)
    return rows, values


@kernel(fastmath=True)
def _raise_to_best(table: Floats, rows: Ints, values: Floats) -> None:
    for row in range(1, table.shape[0]):
        candidates = table[row]
        for column in range(len(values)):
            better = candidates[column] > values[column]
            rows[column] = np.int32(row) if better else rows[column]
            values[column] = candidates[column] if better else values[column]
