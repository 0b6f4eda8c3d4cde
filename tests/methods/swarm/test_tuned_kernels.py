"""Each compiled loop of the tuned swarm equals its plain twin."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import silhouette_samples

from tests.planted_themes import blobs
from textswarm.methods.swarm.landscape import Landscape, add_rows, best_rows
from textswarm.methods.swarm.moves import renumbered
from textswarm.methods.swarm.silhouette import silhouettes
from textswarm.methods.swarm.subgroups import join_pairs

quick = settings(max_examples=40, deadline=None, derandomize=True)
generators = st.integers(0, 2**32 - 1).map(np.random.default_rng)


@quick
@given(generators)
def test_add_rows(rng):
    rows, labels = rng.random((30, 5), np.float32), rng.integers(7, size=30, dtype=np.int32)
    np.testing.assert_allclose(add_rows(rows, labels, 8), np.eye(8)[labels].T @ rows, atol=1e-5)


@quick
@given(generators)
def test_best_rows(rng):
    table = rng.integers(-3, 3, (rng.integers(1, 9), 20)).astype(np.float32)
    rows, values = best_rows(table)
    assert (rows == table.argmax(axis=0)).all() and (values == table.max(axis=0)).all()


@quick
@given(generators, st.integers(2, 20))
def test_silhouettes(rng, n_clusters):
    _, vectors = blobs(rows=8, seed=rng)
    labels = rng.integers(n_clusters, size=len(vectors))
    direct = silhouette_samples(vectors, labels, metric="cosine")
    np.testing.assert_allclose(silhouettes(vectors, np.ones(len(vectors)), labels), direct, atol=1e-4)


@quick
@given(generators, st.integers(1, 6), st.integers(1, 20))
def test_join_pairs(rng, largest, at_least):
    firsts, seconds = rng.integers(20, size=(2, 40))
    groups = np.arange(20)
    for first, second in zip(firsts, seconds, strict=True):
        joined = np.isin(groups, groups[[first, second]])
        if joined.sum() <= largest and len(set(groups)) > at_least:
            groups[joined] = groups[joined].min()
    assert (join_pairs(firsts, seconds, 20, largest, at_least) == groups).all()


@quick
@given(generators)
def test_a_grouping_under_other_numbers_is_recognised(rng):
    truth, vectors = blobs(clusters=6, rows=4)
    land = Landscape(vectors, np.ones(24, np.int64), np.arange(24), 6)
    assert (renumbered(land, rng.permutation(6)[truth], like=truth) == truth).all()
