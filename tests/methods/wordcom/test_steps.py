"""Each step against its definition, written densely."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import cdist, pdist
from sklearn.cluster import KMeans

from textswarm.core.arrays import unit_rows
from textswarm.core.errors import TextswarmError
from textswarm.methods.wordcom.centres import DecisionGraph, Rectangle, decision_graph
from textswarm.methods.wordcom.communities import find_communities
from textswarm.methods.wordcom.concepts import assign_texts, concept_vectors
from textswarm.methods.wordcom.network import build_network, readable_min_texts
from textswarm.methods.wordcom.signals import SKETCH_SIZE, spread_signals


def topical_counts(n_texts=120, n_terms=60, seed=0):
    """Four topics, each with its own common and rare terms, and a stray term in every text."""
    rng = np.random.default_rng(seed)
    counts, width = np.zeros((n_texts, n_terms), np.float32), n_terms // 4
    chances = 1 / np.arange(1, width + 1)
    for text in range(n_texts):
        np.add.at(counts[text], text % 4 * width + rng.choice(width, 5, p=chances / chances.sum()), 1)
        counts[text, rng.integers(n_terms)] += 1
    return sparse.csr_array(counts), rng.integers(1, 4, n_texts)


def full_columns(links):
    return unit_rows(np.linalg.matrix_power(links.toarray().astype(float) + np.eye(links.shape[0]), 3))


@given(st.integers(0, 1000))
@settings(max_examples=10, derandomize=True, deadline=None)
def test_links_are_the_positive_pmi_of_the_rows_written_out(seed):
    counts, weights = topical_counts(seed=seed)
    network = build_network(counts, weights)
    rows = np.repeat(counts.toarray() > 0, weights, axis=0)[:, network.terms].astype(float)
    together = rows.T @ rows
    ratio = together.sum() * together / np.outer(together.sum(axis=1), together.sum(axis=1))
    assert network.links.toarray() == pytest.approx(np.log(np.maximum(ratio, 1)), abs=1e-5)


def test_pagerank_equals_networkx_even_with_an_isolated_word():
    counts, weights = topical_counts()
    network = build_network(sparse.block_diag([counts, [[1]]], format="csr"), np.append(weights, 1))
    graph = nx.from_scipy_sparse_array(network.links)
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    assert nx.number_of_isolates(graph) == 1
    assert network.pagerank == pytest.approx(list(nx.pagerank(graph, tol=1e-12).values()), abs=1e-7)


def test_the_vocabulary_is_cut_from_the_rare_end():
    counts, weights = sparse.csr_array(np.tril(np.ones((6, 6)))), np.ones(6, int)
    assert build_network(counts, weights, max_words=4).terms.tolist() == [0, 1, 2, 3]
    assert build_network(counts, weights, min_texts=5).terms.tolist() == [0, 1]
    with pytest.raises(TextswarmError, match="let rarer words in"):
        build_network(counts, weights, min_texts=7)


def test_a_readable_network_keeps_the_commoner_words_but_all_of_a_tiny_corpus():
    counts, _ = topical_counts(900, 900)
    n_words = len(build_network(counts, np.ones(900, int), min_texts=readable_min_texts(counts)).terms)
    assert 450 <= n_words < 650
    assert readable_min_texts(counts[:10]) == 1


def test_a_sample_is_the_same_whether_or_not_equal_rows_were_merged():
    counts, weights = topical_counts()
    twice = sparse.vstack([counts, counts], format="csr")
    apart = build_network(twice, np.tile(weights, 2), sample_size=40).links
    merged = build_network(counts, 2 * weights, sample_size=40).links
    assert (apart != merged).nnz == 0
    assert merged.nnz < build_network(counts, 2 * weights).links.nnz


@pytest.mark.parametrize(("n_texts", "n_terms", "error"), [(120, 60, 1e-4), (1500, 900, 0.05)])
def test_signals_keep_the_distances_and_means_of_the_full_cube(n_texts, n_terms, error):
    links = build_network(*topical_counts(n_texts, n_terms)).links
    signals, full = spread_signals(links), full_columns(links)
    assert signals.vectors.shape[1] == min(len(full), SKETCH_SIZE)
    assert pdist(signals.vectors[::5]) == pytest.approx(pdist(full[::5]), rel=error)
    groups = np.arange(len(full)) % 3
    means = np.array([full[groups == group].mean(axis=0) for group in range(3)])
    assert signals.means(groups, 3) == pytest.approx(means, rel=error, abs=1e-7)


def test_distance_is_to_the_nearest_word_of_higher_rank():
    rng = np.random.default_rng(0)
    vectors, pagerank = rng.normal(size=(1100, 5)).astype(np.float32), rng.random(1100)
    least = np.where(pagerank > pagerank[:, None], cdist(vectors, vectors), np.inf).min(axis=1)
    least[pagerank.argmax()] = least[np.isfinite(least)].max()
    graph = decision_graph(pagerank, vectors)
    assert graph.distance == pytest.approx((least - least.min()) / np.ptp(least), abs=1e-5)
    assert graph.best(1).tolist() == [pagerank.argmax()]


def test_words_in_a_rectangle_come_first_as_centres():
    graph = DecisionGraph(rank=np.array([1, 0.9, 0.5, 0.4, 0]), distance=np.array([1, 0.1, 0.8, 0.9, 0]))
    assert graph.centres(2).tolist() == [0, 2]
    middle = Rectangle.around([0.60004, 0.4], [1.2, 0.5])
    assert middle == Rectangle(0.4, 0.6, 0.5, 1)
    assert graph.inside(middle).tolist() == graph.centres(2, middle).tolist() == [2, 3]
    assert graph.centres(3, middle).tolist() == [2, 3, 0]


def test_communities_are_lloyds_from_the_centres():
    vectors = np.random.default_rng(0).normal(size=(300, 4))
    centres = np.array([5, 50, 100])
    expected = KMeans(3, init=vectors[centres], n_init=1, tol=0).fit_predict(vectors)
    assert find_communities(vectors, centres).tolist() == expected.tolist()


def test_a_concept_adds_its_own_words_to_its_mean():
    concepts = concept_vectors(np.ones((2, 3)), np.array([0, 0, 1]), np.array([1, 0, 0.5]), beta=0.2)
    assert concepts == pytest.approx(np.array([[1, 0.9, 0.8], [0.8, 0.8, 0.95]]))


def test_a_text_with_no_word_in_the_network_follows_its_other_terms_or_the_crowd():
    counts = sparse.csr_array(np.array([[1, 0, 1, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]], np.float32))
    labels = assign_texts(counts, np.array([1, 5, 1, 1]), np.array([0, 1]), np.eye(2))
    assert labels.tolist() == [0, 1, 0, 1]


def test_a_concept_that_wins_no_text_takes_the_one_it_nearly_won():
    concepts = np.array([[1, 1, 1], [0.1, 0.9, 0.2]])
    labels = assign_texts(sparse.eye_array(3, format="csr"), np.ones(3, int), np.arange(3), concepts)
    assert labels.tolist() == [0, 1, 0]
