"""Each of the paper's equations on an example worked by hand, and the T-table against the direct way."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.metrics import silhouette_samples

from textswarm.core.arrays import unit_rows
from textswarm.methods.swarm.published import equations
from textswarm.methods.swarm.published.t_table import INVALID, GlobalSilhouette, move_totals, t_table
from textswarm.methods.swarm.settings import mutation_chance

# Similarities: 0-1 .8, 0-2 .6, 0-3 0, 1-2 .96, 1-3 .6, 2-3 .8.
FOUR = np.array([[1, 0], [0.8, 0.6], [0.6, 0.8], [0, 1]], np.float32)
ONES = np.ones(4, int)


def direct_global_silhouette(vectors, weights, labels):
    rows = np.repeat(np.arange(len(labels)), weights)
    values = silhouette_samples(vectors[rows].astype(float), labels[rows], metric="cosine")
    return np.mean([values[labels[rows] == cluster].mean() for cluster in set(labels)])


def test_equation_1_and_the_global_silhouette():
    score = GlobalSilhouette(FOUR, ONES, np.arange(4), n_clusters=2, n_particles=1)
    outer, inner = (0.7 - 0.2) / 0.7, (0.22 - 0.2) / 0.22
    assert score(0, np.array([0, 0, 1, 1])) == pytest.approx((outer + inner) / 2, abs=1e-6)


def test_each_cluster_counts_the_same_and_a_lone_text_scores_zero():
    score = GlobalSilhouette(FOUR, ONES, np.arange(4), n_clusters=2, n_particles=1)
    three = [(1 - 0.3) / 1, (0.4 - 0.12) / 0.4, (0.2 - 0.22) / 0.22]
    assert score(0, np.array([0, 0, 0, 1])) == pytest.approx((np.mean(three) + 0) / 2, abs=1e-6)


def test_a_position_that_has_lost_a_cluster_is_invalid():
    score = GlobalSilhouette(FOUR, ONES, np.arange(4), n_clusters=3, n_particles=1)
    assert score(0, np.array([0, 0, 1, 1])) == INVALID


def test_equation_2():
    position, pbest, gbest = np.array([[1, 2, 0]]), np.array([[3, 2, 0]]), np.array([[0, 1, 0]])
    new = equations.velocities(
        np.array([[0.5, -1, 0]]), pbest - position, gbest - position, inertia=0.9, personal=1, social=0.5
    )
    assert new[0] == pytest.approx([0.9 * (0.5 + 2 - 0.5), 0.9 * (-1 + 0 - 0.5), 0])


def test_speeds_are_normalised_within_each_particle():
    speeds = equations.normalised(np.array([[2, -4, 0, 1], [0.1, 0, 0, 0], [0, 0, 0, 0]]))
    assert speeds.tolist() == [[0.5, 1, 0, 0.25], [1, 0, 0, 0], [0, 0, 0, 0]]


def test_equation_4_copies_only_the_dimensions_above_r():
    speeds = np.array([[0.5, 1, 0, 0.25]] * 2)
    moved = equations.moved(np.zeros((2, 4), int), np.array([[1, 2, 3, 4]] * 2), speeds, [[0.3], [0.5]])
    assert moved.tolist() == [[1, 2, 0, 0], [0, 2, 0, 0]]


def test_equation_5():
    chances = [mutation_chance(cycle, 10_000, pm_min=0.4, pm_max=0.9) for cycle in (0, 2_000, 10_000)]
    assert chances == pytest.approx([0.9, 0.8, 0.4])


@pytest.mark.parametrize("n_swaps", [1, 5, 20])
def test_a_mutation_exchanges_separate_pairs(n_swaps):
    positions = np.tile(np.arange(40), (30, 1))
    mutants = equations.swapped(positions, n_swaps, np.random.default_rng(0))
    assert ((mutants != positions).sum(axis=1) == 2 * n_swaps).all()
    assert (np.take_along_axis(mutants, mutants, axis=1) == positions).all()
    assert len(np.unique(mutants, axis=0)) > 20


def test_the_star_swaps_about_five_percent_of_the_dimensions():
    assert [2 * equations.swaps_in_star(n) for n in (3, 16, 200, 1000)] == [2, 4, 10, 50]


def test_the_t_table_sums_similarities_over_each_sub_group():
    table = t_table(FOUR, np.array([1, 1, 1, 2]), groups=np.array([0, 0, 1, 1]))
    np.testing.assert_allclose(table, [[1.8, 1.8, 1.56, 0.6], [0.6, 2.16, 2.6, 2.8]], atol=1e-6)


def test_totals_follow_the_moves():
    rng = np.random.default_rng(0)
    table, totals, totalled = rng.random((9, 20), np.float32), np.zeros((3, 20)), np.full(9, -1, np.int32)
    for position in rng.integers(3, size=(50, 9), dtype=np.int32):
        move_totals(totals, table, totalled, position)
        np.testing.assert_allclose(totals, np.eye(3)[position].T @ table, atol=1e-9)


@given(seed=st.integers(0, 10_000), k=st.integers(2, 5), as_sparse=st.booleans())
@settings(derandomize=True, deadline=None, max_examples=25)
def test_the_t_table_gives_the_direct_silhouette(seed, k, as_sparse):
    rng = np.random.default_rng(seed)
    vectors = unit_rows(rng.normal(size=(30, 6)).astype(np.float32))
    vectors[0] = 0
    weights, groups = rng.integers(1, 4, 30), rng.permutation(30) % 11
    score = GlobalSilhouette(sparse.csr_array(vectors) if as_sparse else vectors, weights, groups, k, 2)
    for particle in (0, 1, 0, 0, 1):
        position = rng.permutation(11).astype(np.int32) % k
        expected = direct_global_silhouette(vectors, weights, position[groups])
        assert score(particle, position) == pytest.approx(expected, abs=1e-5)
