"""LDA by collapsed Gibbs sampling of a topic for each word. A text takes its top topic.

scikit-learn's variational LDA is slower, and scores lower on texts this short.
"""

from collections.abc import Iterator

import numpy as np

from textswarm.core.arrays import Floats, Ints
from textswarm.core.compiling import kernel
from textswarm.core.settings import Setting
from textswarm.methods.baselines.sampling import beta_setting, draw, tokens_of
from textswarm.methods.baselines.shared import cycles_setting, top_topics
from textswarm.methods.declaration import Method, Problem, Snapshot

SWEEPS_PER_CYCLE = 10


def search(problem: Problem, *, alpha: float, beta: float, cycles: int) -> Iterator[Snapshot]:
    rng = np.random.default_rng(problem.seed)
    counts, weights, k = problem.data, problem.weights, problem.n_clusters
    owners = np.arange(len(weights)).repeat(weights)
    tokens, starts = tokens_of(counts[owners])
    topics = rng.integers(k, size=len(tokens))
    words = np.zeros((counts.shape[1], k))
    np.add.at(words, (tokens, topics), 1)
    for cycle in range(1, cycles + 1):
        # One draw gives a short text only a few votes, so a cycle's draws are added up.
        votes = np.zeros((len(weights), k), np.float32)
        for _ in range(SWEEPS_PER_CYCLE):
            sweep(starts, tokens, topics, words, alpha, beta, rng.random(len(tokens)))
            np.add.at(votes, (owners.repeat(np.diff(starts)), topics), np.float32(1))
        yield Snapshot(cycle, cycles, top_topics(votes, weights))


@kernel(error_model="numpy")
def sweep(
    starts: Ints, tokens: Ints, topics: Ints, words: Floats, alpha: float, beta: float, uniforms: Floats
) -> None:
    """Draw each word's topic afresh, updating `topics` and `words` (terms by topics)."""
    sizes = words.sum(axis=0)
    smoothing = len(words) * beta
    odds, in_text = np.empty(len(sizes)), np.empty(len(sizes))
    for text in range(len(starts) - 1):
        in_text[:] = 0
        for at in range(starts[text], starts[text + 1]):
            in_text[topics[at]] += 1
        for at in range(starts[text], starts[text + 1]):
            word, old = words[tokens[at]], topics[at]
            in_text[old] -= 1
            word[old] -= 1
            sizes[old] -= 1
            for topic in range(len(sizes)):
                odds[topic] = (in_text[topic] + alpha) * (word[topic] + beta) / (sizes[topic] + smoothing)
            new = topics[at] = draw(odds, uniforms[at])
            in_text[new] += 1
            word[new] += 1
            sizes[new] += 1


METHOD = Method(
    name="lda",
    title="LDA",
    summary="The classic topic model: a text mixes topics, and is put with its strongest one.",
    search=search,
    space=None,
    settings=(
        Setting(
            "alpha",
            "Mixing of topics (α)",
            0.1,
            "Higher values let a text mix more topics.",
            low=0.0001,
            high=100,
        ),
        beta_setting(0.01),
        cycles_setting(30, "A cycle draws the topic of every word afresh, ten times."),
    ),
)
