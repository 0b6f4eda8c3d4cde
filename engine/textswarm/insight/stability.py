"""Whether each cluster is found again when the texts are resampled."""

import numpy as np

from textswarm.core.arrays import Floats, Ints, Matrix, dense, group_sums, unit_rows
from textswarm.insight.centres import masses, members

MOST_TEXTS = 20_000  # in a round, beside a few more for the smallest clusters
LEAST_PER_CLUSTER = 50
ROUNDS = 3
FOLDS = 5


def stability(vectors: Matrix, weights: Ints, labels: Ints) -> dict[int, float]:
    """Hide a fifth of the texts, learn the clusters from the rest, and place the hidden ones; in turn.

    A cluster's stability, from 0 to 1, is the Jaccard overlap of its texts with those placed in it.
    """
    clusters = members(labels)
    if not clusters:
        return {}
    rng = np.random.default_rng(0)
    copies = np.round(masses(weights)).astype(int)
    rows = [np.repeat(docs, copies[docs]) for docs in clusters.values()]
    share = MOST_TEXTS / copies.sum()
    overlaps = []
    for _ in range(ROUNDS):
        drawn = [rng.permutation(part)[: max(LEAST_PER_CLUSTER, round(share * len(part)))] for part in rows]
        truth = np.repeat(np.arange(len(drawn)), [len(part) for part in drawn])
        placed = _placed_while_hidden(vectors[np.concatenate(drawn)], truth, len(drawn))
        overlaps.append(_overlaps(truth, placed, len(drawn)))
    return dict(zip(clusters, np.mean(overlaps, axis=0).tolist(), strict=True))


def _placed_while_hidden(vectors: Matrix, truth: Ints, k: int) -> Ints:
    """Each row's nearest centre, or `k` if it is near none. Rows come by cluster, so the folds are even."""
    folds = np.arange(len(truth)) % FOLDS
    placed = np.empty(len(truth), int)
    for fold in range(min(FOLDS, len(truth))):
        hidden = folds == fold
        similarities = vectors[hidden] @ dense(unit_rows(group_sums(vectors, truth, k, 1.0 - hidden))).T
        placed[hidden] = np.where(similarities.max(axis=1) > 0, similarities.argmax(axis=1), k)
    return placed


def _overlaps(truth: Ints, placed: Ints, k: int) -> Floats:
    both = np.bincount(truth[truth == placed], minlength=k)
    return both / (np.bincount(truth) + np.bincount(placed, minlength=k)[:k] - both)
