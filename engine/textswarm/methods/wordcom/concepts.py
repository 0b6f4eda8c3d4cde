"""Steps 3 and 4: a concept vector for each community, and each text to the concept that it matches best."""

import numpy as np

from textswarm.core.arrays import Floats, Ints, Sparse, dense, group_sums, unit_rows
from textswarm.methods.wordcom.network import presence

ALPHA = 0.5
BETA = 0.05


def concept_vectors(
    means: Floats, communities: Ints, rank: Floats, *, alpha: float = ALPHA, beta: float = BETA
) -> Floats:
    """q = (1 − β)·μ + β·u, communities by words. u is α·p + (1 − α) for a community's own words, else 0."""
    concepts = (1 - beta) * means
    concepts[communities, np.arange(len(communities))] += beta * (alpha * rank + 1 - alpha)
    return concepts


def concept_scores(counts: Sparse, terms: Ints, concepts: Floats) -> Floats:
    """x·q, texts by concepts."""
    return presence(counts[:, terms]) @ concepts.T


def assign_texts(counts: Sparse, weights: Ints, terms: Ints, concepts: Floats) -> Ints:
    scores = concept_scores(counts, terms, concepts)
    labels = scores.argmax(axis=1)
    placed = scores.max(axis=1) > 0
    if not placed.all():
        labels[~placed] = _by_shared_terms(counts[~placed], counts[placed], labels[placed], weights[placed])
    _fill_empty_clusters(labels, scores)
    return labels


def _by_shared_terms(strays: Sparse, placed: Sparse, labels: Ints, weights: Ints) -> Ints:
    """A text with no word in the network joins the cluster that uses its terms most, or else the largest."""
    sizes = np.bincount(labels, weights)
    usage = unit_rows(group_sums(presence(placed), labels, len(sizes), weights))
    scores = dense(presence(strays) @ usage.T)
    return np.where(scores.any(axis=1), scores.argmax(axis=1), sizes.argmax())


def _fill_empty_clusters(labels: Ints, scores: Floats) -> None:
    """A concept that won no text takes the one that it came closest to winning."""
    sizes = np.bincount(labels, minlength=scores.shape[1])
    best = np.maximum(scores.max(axis=1), np.finfo(np.float32).tiny)
    for empty in np.flatnonzero(sizes == 0):
        spare = np.flatnonzero(sizes[labels] > 1)
        if len(spare):
            text = spare[(scores[spare, empty] / best[spare]).argmax()]
            sizes[labels[text]] -= 1
            labels[text] = empty
