"""Each compiled kernel against a plain numpy twin, given the same random numbers."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy import sparse
from scipy.special import gammaln

from tests.methods.baselines.planted import planted_counts
from textswarm.core.arrays import unit_rows
from textswarm.methods.baselines import btm, gsdmm, k_majorclust, lda
from textswarm.methods.baselines.sampling import draw, tokens_of
from textswarm.methods.baselines.shared import neighbour_graph

K, ALPHA, BETA = 4, 0.3, 0.2


@pytest.fixture
def counts():
    return planted_counts(texts=8)[1].astype(np.float64)


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def plain_draw(odds, uniform):
    return np.searchsorted(np.cumsum(odds), uniform * odds.sum(), side="right")


def tally(terms, topics, n_terms):
    words = np.zeros((n_terms, K))
    np.add.at(words, (terms, topics), 1)
    return words


def test_draw_follows_the_odds():
    assert [draw(np.array([1.0, 0, 3]), uniform) for uniform in (0, 0.24, 0.25, 0.99)] == [0, 0, 2, 2]


def test_gsdmm_sweep(counts, rng):
    counts.data[:3] = 400  # a plain product of this text's factors would underflow
    table, n = counts.toarray(), counts.shape[0]
    weights, labels, uniforms = rng.integers(1, 4, n).astype(float), rng.integers(K, size=n), rng.random(n)
    expected = labels.copy()
    for text in range(n):
        members = np.eye(K)[expected] * (weights * (np.arange(n) != text))[:, None]
        words = table.T @ members + BETA
        odds = np.log(members.sum(axis=0) + ALPHA)
        odds += (gammaln(words + table[text, :, None]) - gammaln(words)).sum(axis=0)
        odds -= gammaln(words.sum(axis=0) + table[text].sum()) - gammaln(words.sum(axis=0))
        expected[text] = plain_draw(np.exp(odds - odds.max()), uniforms[text])
    words = table.T @ (np.eye(K)[labels] * weights[:, None])
    gsdmm.sweep(counts.indptr, counts.indices, counts.data, weights, labels, words, ALPHA, BETA, uniforms)
    assert labels.tolist() == expected.tolist()
    assert np.array_equal(words, table.T @ (np.eye(K)[labels] * weights[:, None]))


def test_lda_sweep(counts, rng):
    tokens, starts = tokens_of(counts)
    owners = np.arange(counts.shape[0]).repeat(np.diff(starts))
    topics, uniforms = rng.integers(K, size=len(tokens)), rng.random(len(tokens))
    expected = topics.copy()
    for at in range(len(tokens)):
        others = np.arange(len(tokens)) != at
        words = tally(tokens[others], expected[others], counts.shape[1]) + BETA
        in_text = np.bincount(expected[others & (owners == owners[at])], minlength=K)
        expected[at] = plain_draw((in_text + ALPHA) * words[tokens[at]] / words.sum(axis=0), uniforms[at])
    lda.sweep(starts, tokens, topics, tally(tokens, topics, counts.shape[1]), ALPHA, BETA, uniforms)
    assert topics.tolist() == expected.tolist()


def test_btm_sweep(counts, rng):
    _, pairs = btm.word_pairs(counts, rng)
    topics, uniforms = rng.integers(K, size=len(pairs)), rng.random(len(pairs))
    expected = topics.copy()
    for at, (first, second) in enumerate(pairs):
        others = np.arange(len(pairs)) != at
        words = tally(pairs[others], expected[others, None], counts.shape[1]) + BETA
        lengths = words.sum(axis=0)
        fit = words[first] * words[second] / (lengths * (lengths + 1))
        expected[at] = plain_draw((np.bincount(expected[others], minlength=K) + ALPHA) * fit, uniforms[at])
    btm.sweep(pairs, topics, tally(pairs, topics[:, None], counts.shape[1]), ALPHA, BETA, uniforms)
    assert topics.tolist() == expected.tolist()


def test_btm_topic_shares(counts, rng):
    owners, pairs = btm.word_pairs(counts, rng)
    priors, chances = rng.random(K), rng.random((counts.shape[1], K))
    odds = priors * chances[pairs].prod(axis=1)
    expected = np.eye(counts.shape[0])[owners].T @ (odds / odds.sum(axis=1, keepdims=True))
    assert np.allclose(btm.topic_shares(owners, pairs, priors, chances, counts.shape[0]), expected)


def test_a_short_text_gives_every_pair_and_a_long_one_a_sample(rng):
    table = np.zeros((3, 1000), np.float32)
    table[0, :3], table[1, 5], table[2] = (2, 1, 1), 1, 1
    owners, pairs = btm.word_pairs(sparse.csr_array(table), rng)
    assert Counter(map(tuple, pairs[owners == 0])) == Counter(combinations([0, 0, 1, 2], 2))
    assert np.bincount(owners).tolist() == [6, 0, 1000 * btm.PAIRS_PER_WORD]
    assert np.all(np.diff(pairs[owners == 2]) != 0)


def test_majorclust_sweep(counts, rng):
    graph, n = neighbour_graph(unit_rows(counts), 5), counts.shape[0]
    labels, order = rng.permutation(n) % K, rng.permutation(n)
    before, expected = labels.copy(), labels.copy()
    for text in order:
        pulls = np.bincount(expected, graph.toarray()[text], K)
        if pulls.max() > pulls[expected[text]] and (expected == expected[text]).sum() > 1:
            expected[text] = pulls.argmax()
    moves = k_majorclust.sweep(graph.indptr, graph.indices, graph.data, order, labels, np.bincount(labels))
    assert labels.tolist() == expected.tolist()
    assert moves == (labels != before).sum() > 0
