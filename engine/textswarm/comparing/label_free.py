"""Measures of a partition that need no known classes."""

import numpy as np

from textswarm.comparing.measures import adjusted_rand
from textswarm.core.arrays import Floats, Ints, Matrix
from textswarm.methods.swarm.silhouette import silhouettes
from textswarm.text import Documents
from textswarm.themes.naming import top_words

LABEL_FREE = {
    "silhouette": "How much nearer a text is to its own cluster than to the next, from -1 to 1, in one "
    "space for all methods. It favours the methods that optimise it.",
    "coherence": "How often a cluster's ten top words share a text (NPMI): -1 never, 0 by chance, 1 always.",
    "stability": "How alike the clusters are from one seed to the next (ARI): 1 if they never change.",
}
TOP_WORDS = 10


def silhouette(vectors: Matrix, documents: Documents, labels: Ints) -> float:
    """The mean over `documents`, given a label per row. One that the run set aside scores 0."""
    rows = documents.row_to_doc >= 0
    doc_labels = np.full(len(documents), -1)
    doc_labels[documents.row_to_doc[rows]] = labels[rows]
    placed = np.flatnonzero(doc_labels >= 0)
    if not len(placed):
        return 0.0
    values = silhouettes(vectors[placed], documents.weights[placed], doc_labels[placed])
    return float(values @ documents.weights[placed] / documents.weights.sum())


def coherence(documents: Documents, doc_labels: Ints) -> float:
    """Each cluster's mean NPMI over the pairs of its top words, averaged by cluster size."""
    column = {spelling: term for term, spelling in enumerate(documents.vocabulary.spellings)}
    present = documents.counts.sign().astype(np.float64).tocsc()
    shares = documents.weights / documents.weights.sum()
    total = 0.0
    for cluster, words in top_words(documents, doc_labels, TOP_WORDS).items():
        holding = present[:, [column[word] for word in words if word in column]]
        if holding.shape[1] > 1:
            together = (holding.T @ (holding * shares[:, None])).toarray()
            total += _npmi(together).mean() * shares[doc_labels == cluster].sum()
    return float(total)


def _npmi(together: Floats) -> Floats:
    """For each pair of words, given the share of texts that hold both; each word's own is on the diagonal."""
    a, b = np.triu_indices(len(together), 1)
    both = together[a, b]
    inside = np.clip(both, 1e-12, 1 - 1e-9)
    values = np.log(inside / (together[a, a] * together[b, b])) / -np.log(inside)
    return np.select([both == 0, both > inside], [-1, 1], values)


def agreement(first: Ints, second: Ints) -> float:
    """The adjusted Rand index, over the texts that both runs placed."""
    both = (first >= 0) & (second >= 0)
    return adjusted_rand(first[both], second[both]) if both.any() else np.nan


def stability(runs: list[Ints]) -> float:
    """The mean agreement of each run with the next. One run says nothing."""
    return float(np.mean(list(map(agreement, runs, runs[1:])))) if len(runs) > 1 else np.nan
