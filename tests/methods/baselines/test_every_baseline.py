"""What all nine baselines must do."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

import textswarm
from tests.methods.baselines.planted import BASELINES, final, planted_counts, snapshots
from tests.shared_data import corpus
from textswarm.comparing.measures import f_measure, scores
from textswarm.methods.catalogue import METHODS

pytestmark = pytest.mark.filterwarnings("error")
every = pytest.mark.parametrize("name", BASELINES)
with_vectors = pytest.mark.parametrize("name", [name for name in BASELINES if METHODS[name].space])


@every
def test_finds_planted_topics(name):
    truth, counts = planted_counts()
    assert max(f_measure(truth, final(name, counts, 3, seed=seed)) for seed in range(4)) > 0.97


@every
def test_finds_nothing_once_the_topics_are_shuffled_away(name):
    truth, counts = planted_counts()
    noise = sparse.csr_array(np.random.default_rng(0).permuted(counts.toarray(), axis=1))
    assert scores(truth, final(name, noise, 3))["NMI"] < 0.1


@every
def test_snapshots_count_up_and_depend_only_on_the_seed(name):
    _, counts = planted_counts()
    first, again = snapshots(name, counts, 7, seed=5), snapshots(name, counts, 7, seed=5)
    assert [step.labels.tolist() for step in first] == [step.labels.tolist() for step in again]
    assert np.all(np.diff([step.cycle for step in first]) == 1)
    assert first[-1].cycle <= first[-1].cycles
    other = final(name, counts, 7, seed=6)
    assert np.array_equal(first[-1].labels, other) != METHODS[name].random


@every
def test_leaves_its_input_alone(name):
    _, counts = planted_counts()
    before = counts.copy()
    final(name, counts, 3)
    assert (counts != before).nnz == 0


@with_vectors
def test_dense_and_sparse_vectors_agree(name):
    _, counts = planted_counts()
    counts.data += np.random.default_rng(0).random(counts.nnz, np.float32) / 10  # no ties
    assert f_measure(final(name, counts, 3), final(name, counts.toarray(), 3)) == 1


@pytest.mark.parametrize("name", ["k-means", "spherical-k-means", "gsdmm", "btm", "lda", "tnmf", "ncut"])
def test_a_text_between_two_topics_follows_the_weights(name):
    """The last word is used once in each topic, so only the weight of those two texts can place it."""
    truth, counts = planted_counts(topics=2)
    counts = np.pad(counts.toarray(), ((0, 1), (0, 1)))
    counts[[0, 40, 80], -1] = 2, 2, 1
    for heavy in (0, 40):
        weights = np.ones(81)
        weights[heavy] = 40 if name == "gsdmm" else 12  # its label is one draw, so it needs longer odds
        runs = [final(name, sparse.csr_array(counts), 2, weights, seed) for seed in range(7)]
        followed = [labels[80] == labels[heavy] for labels in runs if f_measure(truth, labels[:80]) > 0.9]
        assert np.mean(followed) > 0.7


@every
@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.data())
def test_copes_with_tiny_and_degenerate_problems(name, data):
    shape = data.draw(st.tuples(st.integers(3, 7), st.integers(1, 4)))
    counts = data.draw(arrays(np.float32, shape, elements=st.sampled_from([0, 0, 1, 2])))
    weights = data.draw(arrays(np.int64, shape[0], elements=st.sampled_from([1, 1, 2, 500])))
    k = data.draw(st.integers(2, shape[0] - 1))
    labels = final(name, sparse.csr_array(counts), k, weights)
    assert labels.shape == (shape[0],)
    assert labels.min() >= 0
    assert len(set(labels)) <= k


@every
def test_a_very_long_text_and_an_empty_one_spoil_nothing(name):
    truth, counts = planted_counts()
    extra = np.zeros((2, 36 + 6000), np.float32)
    extra[0, :12], extra[0, 36:] = 50, 1
    wide = sparse.csr_array(np.r_[np.pad(counts.toarray(), ((0, 0), (0, 6000))), extra])
    runs = (final(name, wide, 5, seed=seed) for seed in range(4))
    assert any(scores(truth, labels[:-2])["purity"] > 0.9 for labels in runs)


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("k-means", 0.780),
        ("spherical-k-means", 0.807),
        ("gsdmm", 0.885),
        ("btm", 0.804),
        ("lda", 0.799),
        ("tnmf", 0.781),
        ("ncut", 0.625),
    ],
)
def test_comes_near_the_wordcom_authors_nmi(name, published):
    labels, texts = corpus("wordcom-tweet")
    k = "auto" if METHODS[name].auto_bound else len(set(labels))
    result = textswarm.cluster(texts, method=name, n_clusters=k, pretokenized=True)
    assert scores(labels, result.labels)["NMI"] > published - 0.05
