"""Step 2a: a word's vector is its column of (A + I)³, where a signal from it has spread after three steps.

That matrix is dense and takes cubic time, so it is never formed. Distances come from a sketch of it, and
means from three sparse products.
"""

from dataclasses import dataclass

import numpy as np

from textswarm.core.arrays import Floats, Ints, Sparse

SKETCH_SIZE = 512


@dataclass(frozen=True)
class Signals:
    links: Sparse
    vectors: Floats  # a unit row per word, as far from each other as the full columns are
    lengths: Floats  # of the columns, before scaling

    def means(self, communities: Ints, n_communities: int) -> Floats:
        """μ: the mean of each community's full unit columns, communities by words."""
        sizes = np.bincount(communities, minlength=n_communities)
        shares = np.zeros((len(communities), n_communities), np.float32)
        shares[np.arange(len(communities)), communities] = 1 / (self.lengths * sizes[communities])
        return _spread(self.links, shares).T


def spread_signals(links: Sparse) -> Signals:
    """Exact for up to `SKETCH_SIZE` words."""
    n_words = links.shape[0]
    axes = np.eye(n_words, dtype=np.float32) if n_words <= SKETCH_SIZE else _sketch_axes(links)
    columns = _spread(links, axes)
    lengths = np.sqrt(np.square(columns, dtype=np.float64).sum(axis=1)).astype(np.float32)
    return Signals(links, columns / lengths[:, None], lengths)


def _spread(links: Sparse, signals: Floats) -> Floats:
    for _ in range(3):
        signals = links @ signals + signals
    return signals


def _sketch_axes(links: Sparse) -> Floats:
    """The directions that hold most of the columns, kept exactly, and a random projection of the rest.

    The second part matters to words on the network's fringe, which the main directions all but miss.
    """
    n_main = SKETCH_SIZE * 3 // 4
    random = np.random.default_rng(0).standard_normal((links.shape[0], SKETCH_SIZE), dtype=np.float32)
    main, _ = np.linalg.qr(_spread(links, random[:, :n_main]))
    rest = random[:, n_main:] / np.float32(np.sqrt(SKETCH_SIZE - n_main))
    return np.hstack([main, rest - main @ (main.T @ rest)])
