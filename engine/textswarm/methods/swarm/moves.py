"""The ways in which a tuned particle starts and moves. Each returns a new position."""

import numpy as np
from numpy.random import Generator

from textswarm.core.arrays import Floats, Ints, dense, unit_rows
from textswarm.methods.swarm.landscape import Landscape, best_rows

_SEED_CANDIDATES = 4
_EVEN_SHARE = 0.4  # of a mutation's seeds
_SWAPPED_SHARE = 0.05
_MOST_DISSOLVED = 1 / 8  # of the clusters, so that many clusters need no more cycles than a few


def random_start(land: Landscape, rng: Generator) -> Ints:
    return rng.permutation(land.n_dimensions).astype(np.int32) % land.n_clusters


def seeded_start(land: Landscape, rng: Generator) -> Ints:
    """Greedy k-means++: each seed is drawn far from the seeds before it."""
    position = np.zeros(land.n_dimensions, np.int32)
    closeness = np.full(land.n_dimensions, -1, np.float32)
    for cluster in range(land.n_clusters):
        to_seed = _draw_seed(land, closeness, _SEED_CANDIDATES if cluster else 1, rng)
        position[to_seed > closeness] = cluster
        closeness = np.maximum(closeness, to_seed)
    return fill_empty(land, position)


def _draw_seed(land: Landscape, closeness: Floats, candidates: int, rng: Generator) -> Floats:
    """Every sub-group's similarity to a new seed: of a few ill-served candidates, the most useful."""
    chances = np.cumsum(land.masses * np.maximum(1 - closeness, 1e-9))
    drawn = np.searchsorted(chances, rng.random(candidates) * chances[-1])
    similarities = land.similarities(dense(land.directions[drawn]))
    return similarities[np.argmax(np.maximum(similarities, closeness) @ land.masses)]


def _draw_evenly(land: Landscape, position: Ints, closeness: Floats, rng: Generator) -> Floats:
    """As `_draw_seed`, but a small cluster is as likely to be split as a large one, which would draw all."""
    shares = land.masses / np.bincount(position, land.masses)[position]
    chances = np.cumsum(shares * np.maximum(1 - closeness, 1e-4) ** 2)
    drawn = np.searchsorted(chances, rng.random(1) * chances[-1])
    return land.similarities(dense(land.directions[drawn]))[0]


def renumbered(land: Landscape, other: Ints, like: Ints) -> Ints:
    """`other`, with the cluster numbers that make it agree most with `like`."""
    from scipy.optimize import linear_sum_assignment

    k = land.n_clusters
    overlap = np.bincount(other * k + like, land.masses, k * k).reshape(k, k)
    return linear_sum_assignment(overlap, maximize=True)[1].astype(np.int32)[other]


def copied(position: Ints, guide: Ints, speed: Floats, thresholds: Floats) -> Ints:
    """Equation 4: copy the guide where the speed passes a random threshold.

    Each of the guide's clusters has one threshold, so that a cluster tends to arrive whole.
    """
    return np.where(speed > thresholds[guide], guide, position)


def swapped(land: Landscape, position: Ints, rng: Generator) -> Ints:
    """The paper's mutation: pairs of dimensions exchange their clusters."""
    n_pairs = max(1, round(land.n_dimensions * _SWAPPED_SHARE / 2))
    pairs = rng.choice(land.n_dimensions, (2, n_pairs), replace=False)
    moved = position.copy()
    moved[pairs] = position[pairs[::-1]]
    return moved


def reseeded(land: Landscape, position: Ints, rng: Generator, stuck: bool) -> Ints:
    """Dissolve a few clusters that others can absorb, and found as many where texts are ill served.

    A particle that is `stuck` may need to move several at once, even of a few.
    """
    similarities = land.to_centres(position)
    dimensions = np.arange(land.n_dimensions)
    own = similarities[position, dimensions]
    similarities[position, dimensions] = -2
    gaps = np.maximum(own - best_rows(similarities)[1], 0)
    losses = np.bincount(position, land.masses * gaps, land.n_clusters)
    most = max(1, min(3, land.n_clusters // (2 if stuck else 5)), land.n_clusters * _MOST_DISSOLVED)
    n_dissolved = int((most + 1) ** rng.random())
    dissolved = np.argsort(losses * rng.exponential(size=land.n_clusters))[:n_dissolved]

    similarities[dissolved] = -2
    heirs, to_heirs = best_rows(similarities)
    leaving = np.isin(position, dissolved)
    position, closeness = np.where(leaving, heirs, position), np.where(leaving, to_heirs, own)
    for cluster in dissolved:
        if rng.random() < _EVEN_SHARE:
            to_seed = _draw_evenly(land, position, closeness, rng)
        else:
            to_seed = _draw_seed(land, closeness, _SEED_CANDIDATES, rng)
        followers = to_seed > closeness
        # One text is a poor centre, so the cluster forms around the mean of those that it would draw.
        to_centre = land.similarities(unit_rows((followers.astype(np.float32) @ land.sums)[None]))[0]
        position[to_centre > closeness] = cluster
        closeness = np.maximum(closeness, to_centre)
    return position


def nearest_centres(land: Landscape, centres: Floats) -> Ints:
    return best_rows(land.similarities(centres))[0]


def settled(land: Landscape, position: Ints, steps: int) -> Ints:
    """Up to `steps` rounds of moving each sub-group to its nearest centre."""
    position = fill_empty(land, position)
    for _ in range(steps):
        moved = fill_empty(land, nearest_centres(land, unit_rows(land.cluster_sums(position))))
        if np.array_equal(moved, position):
            break
        position = moved
    return position


def fill_empty(land: Landscape, position: Ints) -> Ints:
    """Give each empty cluster the sub-group that is worst served where it is."""
    counts = np.bincount(position, minlength=land.n_clusters)
    empty = list(np.flatnonzero(counts == 0))
    if not empty:
        return position
    position = position.copy()
    own = land.to_centres(position)[position, np.arange(land.n_dimensions)]
    for dimension in np.argsort((own - 1) * land.masses, kind="stable"):
        if counts[position[dimension]] > 1:
            counts[position[dimension]] -= 1
            position[dimension] = empty.pop()
            if not empty:
                break
    return position
