"""Ncut-weighted NMF (Yan, Guo, Liu, Cheng and Wang, 2012): promiscuous words count for less."""

import warnings
from collections.abc import Iterator

import numpy as np
from scipy import sparse

from textswarm.core.arrays import Ints, Sparse, unit_rows
from textswarm.core.settings import Setting
from textswarm.methods.baselines.shared import cycles_setting, shortened, top_topics
from textswarm.methods.declaration import Method, Problem, Snapshot

UPDATES_PER_CYCLE = 5


def search(problem: Problem, *, ridge: float, cycles: int) -> Iterator[Snapshot]:
    from sklearn.decomposition import non_negative_factorization
    from sklearn.exceptions import ConvergenceWarning

    rng = np.random.default_rng(problem.seed)
    weights, k = problem.weights, problem.n_clusters
    # A row times the root of its weight costs exactly what that many copies of it would.
    rows = sparse.diags_array(np.sqrt(weights)) @ ncut_weighted(shortened(problem.data), weights)
    n_texts, n_words = rows.shape
    scale = np.sqrt(rows.mean() / k) or 1
    shares, topics = scale * rng.random((n_texts, k)), scale * rng.random((k, n_words))
    for cycle in range(1, cycles + 1):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            shares, topics, _ = non_negative_factorization(
                rows,
                shares,
                topics,
                init="custom",
                # scikit-learn multiplies each penalty by the other side's length.
                alpha_W=ridge / n_words,
                alpha_H=ridge / n_texts,
                max_iter=UPDATES_PER_CYCLE,
            )
        yield Snapshot(cycle, cycles, top_topics(shares, weights))
        if not (shares.any() and topics.any()):
            return


def ncut_weighted(counts: Sparse, weights: Ints) -> Sparse:
    """Each word, present or not, over the root of its summed co-occurrence; then each text to unit length."""
    present = counts.sign().astype(np.float64)
    together = (weights * present.sum(axis=1)) @ present
    return unit_rows(present @ sparse.diags_array(np.maximum(together, 1) ** -0.5))


METHOD = Method(
    name="ncut",
    title="Ncut",
    summary="Factorises the table of texts and words, giving less say to words that appear with many others.",
    search=search,
    space=None,
    settings=(
        Setting(
            "ridge",
            "Shrinkage (λ)",
            1.0,
            "Higher values drop weak topics. Lower it if a small corpus gives too few clusters.",
            low=0,
            high=100,
        ),
        cycles_setting(10, "A cycle refines the topics five times."),
    ),
)
