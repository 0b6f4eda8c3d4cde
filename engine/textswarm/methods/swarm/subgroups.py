"""Sub-groups of nearest neighbours, each of which is one dimension of a particle."""

import numpy as np

from textswarm.core.arrays import Ints, Matrix
from textswarm.core.compiling import kernel
from textswarm.spaces.neighbours import nearest

_MOST_CANDIDATES = 30


def sub_groups(vectors: Matrix, knn: int, at_least: int = 1) -> Ints:
    """Each row's sub-group, of at most `knn` rows. Joining stops once only `at_least` groups are left.

    The closest pairs join first, so that the leftovers, and not the sure cases, end up alone.
    """
    n_rows = vectors.shape[0]
    if knn == 1 or n_rows <= at_least:
        return np.arange(n_rows)
    indices, similarities = nearest(vectors, min(3 * knn, _MOST_CANDIDATES))
    order = np.argsort(-similarities, axis=None, kind="stable")
    order = order[similarities.ravel()[order] > 0]
    roots = join_pairs(order // indices.shape[1], indices.ravel()[order], n_rows, knn, at_least)
    return np.unique(roots, return_inverse=True)[1]


def join_pairs(firsts: Ints, seconds: Ints, n_rows: int, largest: int, at_least: int) -> Ints:
    """Join the groups of each pair in turn where they fit. Returns the lowest row of each row's group."""
    parents = np.arange(n_rows)
    _join(firsts, seconds, parents, np.ones(n_rows, np.int64), largest, at_least)
    return parents


@kernel()
def _join(firsts: Ints, seconds: Ints, parents: Ints, sizes: Ints, largest: int, at_least: int) -> None:
    n_groups = len(parents)
    for pair in range(len(firsts)):
        if n_groups <= at_least:
            break
        first, second = firsts[pair], seconds[pair]
        while parents[first] != first:
            first = parents[first]
        while parents[second] != second:
            second = parents[second]
        if first != second and sizes[first] + sizes[second] <= largest:
            low, high = (first, second) if first < second else (second, first)
            parents[high] = low
            sizes[low] += sizes[high]
            n_groups -= 1
    for row in range(len(parents)):
        parents[row] = parents[parents[row]]
