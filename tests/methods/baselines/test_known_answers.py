"""Small cases whose answers can be worked out on paper."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.cluster import KMeans

from tests.methods.baselines.planted import final, planted_counts
from textswarm.comparing.measures import f_measure
from textswarm.core.arrays import group_sums, unit_rows
from textswarm.methods.baselines.bisection import bisect
from textswarm.methods.baselines.chameleon import Merger
from textswarm.methods.baselines.ncut import ncut_weighted
from textswarm.methods.baselines.tnmf import positive_pmi


def chain(*links):
    return sparse.csr_array(np.diag(np.array(links, float), 1) + np.diag(links, -1))


def on_circle(*degrees):
    angles = np.radians(degrees)
    return np.c_[np.cos(angles), np.sin(angles)].astype(np.float32)


def test_k_means_in_steps_is_scikit_learns():
    points = unit_rows(np.random.default_rng(0).normal(size=(900, 5)).astype(np.float32))
    whole = KMeans(6, n_init=1, tol=0, random_state=3).fit(points)
    assert whole.n_iter_ > 10
    assert np.array_equal(final("k-means", points, 6, seed=3), whole.labels_)


def test_spherical_k_means_ends_with_each_text_at_its_nearest_centre():
    points = unit_rows(np.random.default_rng(0).normal(size=(200, 5)).astype(np.float32))
    weights = np.arange(200) % 7 + 1
    labels = final("spherical-k-means", points, 6, weights)
    centres = unit_rows(group_sums(points, labels, 6, weights))
    assert np.array_equal((points @ centres.T).argmax(axis=1), labels)


@pytest.mark.parametrize("name", ["spherical-k-means", "k-majorclust", "chameleon"])
@pytest.mark.parametrize("k", [2, 9, 60, 119])
def test_gives_exactly_the_number_asked_for(name, k):
    assert len(set(final(name, planted_counts()[1], k))) == k


def test_majorclust_is_pulled_by_the_heavier_side():
    points = on_circle(0, 1, 2, 45, 88, 89, 90)
    for heavy in (2, 4):
        weights = np.where(np.arange(7) == heavy, 5, 1)
        runs = [final("k-majorclust", points, 2, weights, seed, neighbours=2) for seed in range(10)]
        assert {labels[3] == labels[heavy] for labels in runs if labels[2] != labels[4]} == {True}


def test_gsdmm_empties_the_clusters_that_it_does_not_need():
    truth, counts = planted_counts()
    labels = final("gsdmm", counts, 40, beta=0.5)
    assert len(set(labels)) <= 5
    assert f_measure(truth, labels) > 0.95


def test_chameleon_follows_a_long_cluster_that_k_means_cuts():
    points = on_circle(*np.linspace(0, 240, 160), *np.linspace(280, 320, 40))
    truth = np.repeat([0, 1], [160, 40])
    assert f_measure(truth, final("chameleon", points, 2)) == 1
    assert f_measure(truth, final("k-means", points, 2)) < 0.9


def test_bisection_cuts_the_weakest_link_that_leaves_a_quarter_on_each_side():
    graph = chain(0.3, 1, 1, 1, 0.4, 1, 1)
    cut = bisect(graph, np.ones(8, int))
    assert sorted(map(sorted, (cut.first, cut.second))) == [[0, 1, 2, 3, 4], [5, 6, 7]]
    assert (cut.weight, cut.edges) == (0.4, 1)
    assert bisect(graph, np.array([3, 1, 1, 1, 1, 1, 1, 1])).weight == 0.3


def test_bisection_of_a_large_graph_in_pieces_cuts_nothing():
    graph = sparse.block_diag([np.ones((150, 150)) - np.eye(150)] * 2, format="csr")
    cut = bisect(sparse.csr_array(graph), np.ones(300, int))
    assert (len(cut.first), cut.edges) == (150, 0)


def test_chameleon_scores_a_pair_by_interconnectivity_and_closeness():
    merger = Merger(chain(0.8, 0.3, 0.4, 0.1, 0.5), np.array([1, 2, 1, 1, 1, 1]), np.arange(6) // 2)
    _, _, scores = merger.scores(closeness=2)
    first = 0.3 / ((0.8 + 0.4) / 2) * (0.3 / (0.6 * 0.8 + 0.4 * 0.4)) ** 2
    assert scores == pytest.approx([first, 0.1 / 0.45 * (0.1 / 0.45) ** 2])
    merger.merge(*merger.best_pair(2))
    assert merger.labels.tolist() == [0, 0, 0, 0, 2, 2]
    assert merger.scores(2)[2] == pytest.approx([0.1 / 0.4 * (0.1 / (5 / 7 * 0.3 + 2 / 7 * 0.5)) ** 2])


def test_positive_pmi():
    counts = sparse.csr_array(np.array([[3, 1, 0], [0, 1, 1]], np.float32))
    # Pairs: [[2, 2, 0], [2, 3, 1], [0, 1, 1]], whose rows sum to 4, 6 and 2.
    expected = np.log([[1.5, 1, 1], [1, 1, 1], [1, 1, 3]])
    assert np.allclose(positive_pmi(counts, np.array([2, 1])).toarray(), expected, atol=1e-6)


def test_ncut_weights():
    counts = sparse.csr_array(np.array([[3, 1, 0], [0, 1, 1]], np.float32))
    expected = unit_rows(counts.sign().toarray() / np.sqrt([4, 6, 2]))
    assert np.allclose(ncut_weighted(counts, np.array([2, 1])).toarray(), expected)
