"""GSDMM (Yin and Wang, 2014): collapsed Gibbs sampling of a mixture in which a text has one topic."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from textswarm.core.arrays import Floats, Ints, group_sums
from textswarm.core.compiling import kernel
from textswarm.core.settings import Setting
from textswarm.methods.baselines.sampling import beta_setting, draw
from textswarm.methods.baselines.shared import blanks_to_largest, cycles_setting, is_blank
from textswarm.methods.declaration import Method, Problem, Snapshot

FACTORS_PER_LOG = 16  # few enough that their product cannot underflow


def search(problem: Problem, *, alpha: float, beta: float, cycles: int) -> Iterator[Snapshot]:
    rng = np.random.default_rng(problem.seed)
    counts, weights, k = problem.data.astype(np.float64), problem.weights, problem.n_clusters
    blank = is_blank(counts)
    labels = rng.integers(k, size=len(weights))
    words = group_sums(counts, labels, k, weights).T.toarray(order="C")
    texts = counts.indptr, counts.indices, counts.data, weights.astype(np.float64)
    for cycle in range(1, cycles + 1):
        sweep(*texts, labels, words, alpha, beta, rng.random(len(weights)))
        yield Snapshot(cycle, cycles, blanks_to_largest(labels, blank, weights))


@kernel(error_model="numpy")
def sweep(
    starts: Ints,
    terms: Ints,
    counts: Floats,
    weights: Floats,
    labels: Ints,
    words: Floats,
    alpha: float,
    beta: float,
    uniforms: Floats,
) -> None:
    """Draw each text's cluster afresh, updating `labels` and `words` (terms by clusters).

    The copies of a text leave together and join together, where one of them would.
    """
    k = words.shape[1]
    sizes: Any = np.bincount(labels, weights, k)
    lengths = words.sum(axis=0) + len(words) * beta
    for text in range(len(labels)):
        own, weight = labels[text], weights[text]
        its_terms, its_counts = (
            terms[starts[text] : starts[text + 1]],
            counts[starts[text] : starts[text + 1]],
        )
        _add(its_terms, its_counts, -weight, own, sizes, lengths, words)
        odds = np.log(sizes + alpha) + _log_likelihoods(its_terms, its_counts, lengths, words, beta)
        labels[text] = draw(np.exp(odds - odds.max()), uniforms[text])
        _add(its_terms, its_counts, weight, labels[text], sizes, lengths, words)


@kernel()
def _add(
    terms: Ints, counts: Floats, weight: float, cluster: int, sizes: Floats, lengths: Floats, words: Floats
) -> None:
    sizes[cluster] += weight
    for at in range(len(terms)):
        words[terms[at], cluster] += weight * counts[at]
        lengths[cluster] += weight * counts[at]


@kernel(error_model="numpy")
def _log_likelihoods(terms: Ints, counts: Floats, lengths: Floats, words: Floats, beta: float) -> Floats:
    """For each cluster, the log of the chance that it would produce these words, one after another."""
    logs, product = np.zeros(len(lengths)), np.ones(len(lengths))
    seen = 0
    for at in range(len(terms)):
        row = words[terms[at]]
        for repeat in range(int(counts[at])):
            for cluster in range(len(lengths)):
                product[cluster] *= (row[cluster] + beta + repeat) / (lengths[cluster] + seen)
            seen += 1
            if seen % FACTORS_PER_LOG == 0:
                logs += np.log(product)
                product[:] = 1
    return logs + np.log(product)


METHOD = Method(
    name="gsdmm",
    title="GSDMM",
    summary="A topic model that gives each text one topic. It may find fewer clusters than you ask for.",
    search=search,
    space=None,
    settings=(
        Setting(
            "alpha",
            "Pull of an empty cluster (α)",
            0.1,
            "Higher values make it easier for a text to start a cluster of its own.",
            low=0.0001,
            high=100,
        ),
        beta_setting(0.1),
        cycles_setting(30, "How many times each text's cluster is drawn afresh."),
    ),
    auto_bound=500,
)
