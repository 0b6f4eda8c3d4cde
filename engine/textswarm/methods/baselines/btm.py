"""BTM (Yan, Guo, Lan and Cheng, 2013): Gibbs sampling of a topic for each pair of words in a text."""

from collections.abc import Iterator

import numpy as np

from textswarm.core.arrays import Floats, Ints, Sparse
from textswarm.core.compiling import kernel
from textswarm.core.settings import Setting
from textswarm.methods.baselines.sampling import beta_setting, draw, tokens_of
from textswarm.methods.baselines.shared import cycles_setting, shortened, top_topics
from textswarm.methods.declaration import Method, Problem, Snapshot

SWEEPS_PER_CYCLE = 5
PAIRS_PER_WORD = 15  # a long text gives a sample of its pairs, as many as a window of 15 words would
MOST_PAIRS = 3_000_000


def search(problem: Problem, *, alpha_sum: float, beta: float, cycles: int) -> Iterator[Snapshot]:
    rng = np.random.default_rng(problem.seed)
    counts, k = shortened(problem.data), problem.n_clusters
    owners, pairs = word_pairs(counts, rng)
    # Each copy of a text brings its own pairs.
    copies = problem.weights[owners]
    if copies.sum() > MOST_PAIRS:
        copies = rng.binomial(copies, MOST_PAIRS / copies.sum())
    training = np.repeat(pairs, copies, axis=0)
    topics = rng.integers(k, size=len(training))
    words = np.zeros((counts.shape[1], k))
    np.add.at(words, (training, topics[:, None]), 1)
    for cycle in range(1, cycles + 1):
        for _ in range(SWEEPS_PER_CYCLE):
            sweep(training, topics, words, alpha_sum / k, beta, rng.random(len(topics)))
        priors = np.bincount(topics, minlength=k) + alpha_sum / k
        chances = (words + beta) / (words + beta).sum(axis=0)
        shares = topic_shares(owners, pairs, priors, chances, counts.shape[0])
        lone = counts.sum(axis=1) == 1
        shares[lone] = counts[lone] @ chances * priors
        yield Snapshot(cycle, cycles, top_topics(shares, problem.weights))


def word_pairs(counts: Sparse, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """The text that each pair comes from, and its two terms. Texts of one length are done together."""
    tokens, starts = tokens_of(counts)
    lengths = np.diff(starts)
    per_word = int(np.clip(MOST_PAIRS // max(len(tokens), 1), 1, PAIRS_PER_WORD))
    owners, pairs = [np.empty(0, np.intp)], [np.empty((0, 2), np.int32)]
    for length in np.unique(lengths[lengths > 1]):
        texts = np.flatnonzero(lengths == length)
        if length - 1 <= 2 * per_word:
            places = np.column_stack(np.triu_indices(length, 1))[None]
        else:
            first = np.broadcast_to(np.arange(length).repeat(per_word), (len(texts), length * per_word))
            places = np.stack([first, (first + rng.integers(1, length, first.shape)) % length], axis=-1)
        owners.append(texts.repeat(places.shape[1]))
        pairs.append(tokens[starts[texts, None, None] + places].reshape(-1, 2))
    return np.concatenate(owners), np.concatenate(pairs)


@kernel(error_model="numpy")
def sweep(pairs: Ints, topics: Ints, words: Floats, alpha: float, beta: float, uniforms: Floats) -> None:
    """Draw each pair's topic afresh, updating `topics` and `words` (terms by topics)."""
    sizes = words.sum(axis=0) / 2
    smoothing = len(words) * beta
    odds = np.empty(len(sizes))
    for at in range(len(pairs)):
        first, second, old = words[pairs[at, 0]], words[pairs[at, 1]], topics[at]
        sizes[old] -= 1
        first[old] -= 1
        second[old] -= 1
        for topic in range(len(sizes)):
            length = 2 * sizes[topic] + smoothing
            fit = (first[topic] + beta) * (second[topic] + beta) / (length * (length + 1))
            odds[topic] = (sizes[topic] + alpha) * fit
        new = topics[at] = draw(odds, uniforms[at])
        sizes[new] += 1
        first[new] += 1
        second[new] += 1


@kernel(error_model="numpy")
def topic_shares(owners: Ints, pairs: Ints, priors: Floats, chances: Floats, n_texts: int) -> Floats:
    """For each text, the sum over its pairs of P(topic | pair)."""
    shares = np.zeros((n_texts, len(priors)), np.float32)
    odds = np.empty(len(priors))
    for at in range(len(pairs)):
        first, second, share = chances[pairs[at, 0]], chances[pairs[at, 1]], shares[owners[at]]
        for topic in range(len(priors)):
            odds[topic] = priors[topic] * first[topic] * second[topic]
        total = odds.sum()
        for topic in range(len(priors)):
            share[topic] += odds[topic] / total
    return shares


METHOD = Method(
    name="btm",
    title="BTM",
    summary="A topic model of the pairs of words that share a text, made for very short texts.",
    search=search,
    space=None,
    settings=(
        Setting(
            "alpha_sum",
            "Evenness of topic sizes (α·K)",
            50.0,
            "Higher values keep the topics closer in size. α is this, over the number of topics.",
            low=0.01,
            high=10_000,
        ),
        beta_setting(0.01),
        cycles_setting(20, "A cycle draws the topic of every pair of words afresh, five times."),
    ),
)
