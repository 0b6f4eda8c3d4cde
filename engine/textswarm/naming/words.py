"""The words that tell a cluster from the others."""

import numpy as np

from textswarm.arrays import Ints, group_sums
from textswarm.text import Documents


def top_words(documents: Documents, doc_labels: Ints, n: int = 10) -> dict[int, list[str]]:
    """Each cluster's `n` most telling words, as people wrote them."""
    clusters, groups = np.unique(doc_labels, return_inverse=True)
    holding = group_sums(documents.counts.sign(), groups, len(clusters), documents.weights)
    totals = holding.sum(axis=0)
    words = {}
    for group, cluster in enumerate(clusters):
        row = holding[[group]]
        best = row.indices[np.argsort(-(row.data**2) / totals[row.indices], kind="stable")[:n]]
        if cluster >= 0:
            words[int(cluster)] = [documents.vocabulary.spellings[term] for term in best]
    return words
