"""TNMF (Yan, Guo, Liu, Cheng and Wang, 2013): topics from how alike words' contexts are, then texts."""

import warnings
from collections.abc import Iterator

import numpy as np
from scipy import sparse

from textswarm.arrays import Floats, Ints, Sparse, unit_rows
from textswarm.baselines.shared import cycles_setting, top_topics
from textswarm.method import Method, Problem, Snapshot

UPDATES_PER_CYCLE = 10
MOST_WORDS = 4_000  # where the table of word pairs could otherwise outgrow that number squared
TINY = 1e-12


def search(problem: Problem, *, cycles: int) -> Iterator[Snapshot]:
    rng = np.random.default_rng(problem.seed)
    counts = _affordable(problem.data, problem.weights)
    contexts = unit_rows(positive_pmi(counts, problem.weights))
    topics = rng.random((counts.shape[1], problem.n_clusters), dtype=np.float32)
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


def _affordable(counts: Sparse, weights: Ints) -> Sparse:
    if np.square(np.diff(counts.indptr), dtype=float).sum() <= MOST_WORDS**2:
        return counts
    return counts[:, np.argsort(-(weights @ counts.sign()), kind="stable")[:MOST_WORDS]]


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
