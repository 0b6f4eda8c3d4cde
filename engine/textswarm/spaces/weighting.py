"""Word counts weighted by how rare each word is."""

import numpy as np

from textswarm.core.arrays import Floats, Ints, Sparse, unit_rows


def rarity(counts: Sparse, weights: Ints) -> Floats:
    """Each term's smoothed inverse document frequency."""
    holders = weights @ counts.sign()
    return (1 + np.log((1 + weights.sum()) / (1 + holders))).astype(np.float32)


def tfidf(counts: Sparse, idf: Floats, sublinear: bool = False) -> Sparse:
    weighted = counts.astype(np.float32, copy=True)
    if sublinear:
        weighted.data = np.where(weighted.data > 1, 1 + np.log(weighted.data), weighted.data)
    weighted.data *= idf[weighted.indices]
    return unit_rows(weighted)
