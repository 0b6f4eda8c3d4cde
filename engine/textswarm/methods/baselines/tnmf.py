"""TNMF (Yan, Guo, Liu, Cheng and Wang, 2013): topics from how alike words' contexts are, then texts."""

import warnings
from collections.abc import Iterator

import numpy as np
from scipy import sparse

from textswarm.core.arrays import Floats, Ints, Sparse, unit_rows
from textswarm.methods.baselines.shared import cycles_setting, shortened, top_topics
from textswarm.methods.declaration import Method, Problem, Snapshot

UPDATES_PER_CYCLE = 10
MOST_WORDS = 4_000  # where the table of word pairs could otherwise outgrow that number squared
NOISE = 0.05  # the updates multiply, so nothing may start at zero
TINY = 1e-12


def search(problem: Problem, *, cycles: int) -> Iterator[Snapshot]:
    counts = _affordable(shortened(problem.data), problem.weights)
    contexts = unit_rows(positive_pmi(counts, problem.weights))
    topics = _first_topics(contexts, problem.n_clusters, problem.seed)
    for cycle in range(1, cycles + 1):
        for _ in range(UPDATES_PER_CYCLE):
            # The cosines, contexts @ contexts.T, are dense, and are never formed.
            pull = contexts @ (contexts.T @ topics)
            topics *= 0.5 + 0.5 * pull / (topics @ (topics.T @ topics) + TINY)
            np.maximum(topics, TINY, out=topics)
        yield Snapshot(cycle, cycles, top_topics(_text_shares(counts, topics), problem.weights))


def positive_pmi(counts: Sparse, weights: Ints) -> Sparse:
    """Words by words: the log of how much more often than chance two share a text, or 0."""
    present = counts.sign()
    together = sparse.csr_array(present.T @ (present * weights.astype(np.float32)[:, None]))
    totals = together.sum(axis=1)
    chance = totals.repeat(np.diff(together.indptr)) * totals[together.indices] / max(totals.sum(), 1)
    together.data = np.log(together.data / chance).clip(min=0)
    together.eliminate_zeros()
    return together


def _first_topics(contexts: Sparse, k: int, seed: int) -> Floats:
    """Each starts around a different word. From noise alone, all would be drawn to one large clique."""
    from sklearn.cluster import kmeans_plusplus

    topics = NOISE * np.random.default_rng(seed).random((contexts.shape[0], k), dtype=np.float32)
    seeds, _ = kmeans_plusplus(contexts, min(k, len(topics)), random_state=seed)
    topics[:, : len(seeds)] += contexts @ seeds.T
    return topics


def _affordable(counts: Sparse, weights: Ints) -> Sparse:
    """The columns of the words in use, or of the commonest if they could make too many pairs."""
    texts = weights @ counts.sign()
    too_many = np.square(np.diff(counts.indptr), dtype=float).sum() > MOST_WORDS**2
    commonest = np.argsort(-texts, kind="stable")[: max(np.count_nonzero(texts), 1)]
    return counts[:, np.sort(commonest[:MOST_WORDS] if too_many else commonest)]


def _text_shares(counts: Sparse, topics: Floats) -> Floats:
    """Non-negative least squares for every text at once."""
    from sklearn.decomposition import non_negative_factorization
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return non_negative_factorization(counts, H=unit_rows(topics.T), update_H=False, max_iter=20)[0]


METHOD = Method(
    name="tnmf",
    title="TNMF",
    summary="Finds topics among words that keep the same company, then fits each text to those topics.",
    search=search,
    space=None,
    settings=(cycles_setting(10, "A cycle refines the topics ten times."),),
)
