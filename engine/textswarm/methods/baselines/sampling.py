"""What the Gibbs samplers share."""

import numpy as np

from textswarm.core.arrays import Floats, Ints, Sparse
from textswarm.core.compiling import kernel
from textswarm.core.settings import Setting


@kernel()
def draw(odds: Floats, uniform: float) -> int:
    """An index, with a chance in proportion to its odds, given a uniform number from 0 to 1."""
    left = uniform * odds.sum()
    for index in range(len(odds) - 1):
        left -= odds[index]
        if left < 0:
            return index
    return len(odds) - 1


def tokens_of(counts: Sparse) -> tuple[Ints, Ints]:
    """The terms of all texts in a row, each as often as it is used, and where each text starts and ends."""
    lengths = counts.sum(axis=1).astype(np.intp)
    return counts.indices.repeat(counts.data.astype(np.intp)).astype(np.int32), np.r_[0, lengths.cumsum()]


def beta_setting(default: float) -> Setting:
    help = "Higher values give broader topics, spread over more words."
    return Setting("beta", "Tolerance of new words (β)", default, help, low=0.0001, high=100)
