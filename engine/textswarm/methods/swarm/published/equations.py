"""The paper's rules for moving particles. Each table has a row per particle and a column per dimension."""

import numpy as np
from numpy.random import Generator

from textswarm.core.arrays import Floats, Ints

_SWAPPED_SHARE = 0.05
_AT_REST = 1e-20


def velocities(
    previous: Floats, to_pbest: Ints, to_gbest: Ints, *, inertia: float, personal: float, social: float
) -> Floats:
    """Equation 2, which has no random factors. `to_pbest` is pbest minus the position, and so on."""
    new = inertia * (previous + personal * to_pbest + social * to_gbest)
    new[np.abs(new) < _AT_REST] = 0  # left to decay, these become denormal numbers, which are very slow
    return new


def normalised(velocities: Floats) -> Floats:
    """Each particle's speeds as shares of its greatest, so from 0 to 1."""
    speeds = np.abs(velocities)
    return speeds / np.maximum(speeds.max(axis=1, keepdims=True), _AT_REST)


def moved(positions: Ints, pbest: Ints, speeds: Floats, r: Floats) -> Ints:
    """Equation 4: the dimensions whose normalised speed is above the random number r copy pbest."""
    return np.where(speeds > r, pbest, positions)


def swaps_in_star(n_dimensions: int) -> int:
    """Section 5.3: enough swaps to touch about 5% of the dimensions, and more than two if there is room."""
    return min(max(2, round(n_dimensions * _SWAPPED_SHARE / 2)), n_dimensions // 2)


def swapped(positions: Ints, n_swaps: int, rng: Generator) -> Ints:
    """The mutation: in each particle, `n_swaps` separate pairs of dimensions exchange their clusters."""
    chosen = np.argpartition(rng.random(positions.shape), np.arange(2 * n_swaps), axis=1)[:, : 2 * n_swaps]
    particles = np.arange(len(positions))[:, None]
    mutants = positions.copy()
    mutants[particles, chosen] = positions[particles, chosen[:, ::-1]]
    return mutants
