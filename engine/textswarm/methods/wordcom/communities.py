"""Step 2c: Lloyd's k-means grows a community of words around each centre."""

from collections.abc import Iterator

import numpy as np

from textswarm.core.arrays import Floats, Ints, group_sums

MAX_ROUNDS = 100


def community_rounds(vectors: Floats, centres: Ints) -> Iterator[Ints]:
    """Each word's community after each round, until none moves. Community c starts from `centres[c]`."""
    vectors = vectors - vectors.mean(axis=0)  # for precision: distances stay as they are
    means = vectors[centres]
    previous = None
    for _ in range(MAX_ROUNDS):
        communities = (vectors @ means.T - np.square(means).sum(axis=1) / 2).argmax(axis=1)
        if previous is not None and np.array_equal(communities, previous):
            return
        yield communities
        previous = communities
        sizes = np.bincount(communities, minlength=len(centres))
        filled = sizes > 0
        sums = group_sums(vectors, communities, len(centres), np.ones(len(vectors)))
        means[filled] = sums[filled] / sizes[filled, None]


def find_communities(vectors: Floats, centres: Ints) -> Ints:
    *_, last = community_rounds(vectors, centres)
    return last
