"""The steps that several baselines have in common."""

import numpy as np
from scipy import sparse

from textswarm.core.arrays import Floats, Ints, Matrix, Sparse
from textswarm.core.settings import Setting
from textswarm.spaces.neighbours import nearest

MOST_WORDS_PER_TEXT = 200


def cycles_setting(default: int, help: str) -> Setting:
    return Setting("cycles", "Cycles", default, help, low=1, high=10_000)


def neighbours_setting(default: int) -> Setting:
    help = "How many of its most similar texts each text is linked to."
    return Setting("neighbours", "Links per text", default, help, low=1, high=200)


def is_blank(matrix: Matrix) -> Ints:
    return abs(matrix).sum(axis=1) == 0


def blanks_to_largest(labels: Ints, blank: Ints, weights: Ints) -> Ints:
    """A text that a method knows nothing about is likeliest to belong to the largest cluster."""
    return np.where(blank, np.bincount(labels, weights * ~blank).argmax(), labels)


def top_topics(shares: Floats, weights: Ints) -> Ints:
    """Each text's strongest topic, given a row of non-negative shares per text."""
    return blanks_to_largest(shares.argmax(axis=1), is_blank(shares), weights)


def shortened(counts: Sparse) -> Sparse:
    """Each text's most used words, and of equals those in most texts.

    Pairs of words grow with the square of a text's length, so one long text could outweigh all the rest.
    """
    spread = np.bincount(counts.indices)
    short = counts.copy()
    for text in np.flatnonzero(np.diff(counts.indptr) > MOST_WORDS_PER_TEXT):
        row = slice(counts.indptr[text], counts.indptr[text + 1])
        order = np.lexsort((-spread[counts.indices[row]], -counts.data[row]))
        short.data[row][order[MOST_WORDS_PER_TEXT:]] = 0
    short.eliminate_zeros()
    return short


def neighbour_graph(vectors: Matrix, neighbours: int) -> Sparse:
    """Two texts are linked, by their cosine, if either is among the other's nearest."""
    n = vectors.shape[0]
    indices, similarities = nearest(vectors, min(neighbours, n - 1))
    linked = similarities > 0
    ends = np.nonzero(linked)[0], indices[linked]
    graph = sparse.csr_array((similarities[linked].astype(np.float64), ends), shape=(n, n))
    return graph.maximum(graph.T).tocsr()
