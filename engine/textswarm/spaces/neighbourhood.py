"""Texts with their nearest neighbours, and the smoothed vectors that can be had from them."""

import numpy as np

from textswarm.core.arrays import Floats, Ints, Sparse, unit_rows
from textswarm.core.progress import Progress, silent
from textswarm.spaces import smoothing
from textswarm.spaces.features import Features

_LEAST_SMOOTHED = 30  # among fewer texts, a text's neighbours are mostly of other themes
_MOST_SPREAD = 200  # clusters: the cost and the width of the vectors grow with their number


class Neighbourhood:
    def __init__(self, features: Features, weights: Ints, smooth: bool = True, progress: Progress = silent):
        self.features, self.weights = features, weights
        self._nearest = features.nearest_to(features, smoothing.NEIGHBOURS, progress, "Linking neighbours")
        self._smooth = smooth and len(features) >= _LEAST_SMOOTHED
        self._gathered: dict[int, Floats] = {}

    def graph(self, reach: int | None = None) -> Sparse:
        return smoothing.neighbour_graph(*self._nearest, self.weights, reach or self._gathering_reach(None))

    def gathered(self, n_clusters: int | None = None) -> Floats:
        if not self._smooth:
            return unit_rows(self.features.dense)
        reach = self._gathering_reach(n_clusters)
        if reach not in self._gathered:
            self._gathered[reach] = smoothing.gathered(self.features.dense, self.graph(reach))
        return self._gathered[reach]

    def spread(self, n_clusters: int) -> Floats | None:
        """The other choice of vectors, where there is one."""
        if not self._smooth or not 1 < n_clusters <= min(_MOST_SPREAD, len(self.features) // 3):
            return None
        return smoothing.spread(self.graph(self._reach(n_clusters)), n_clusters)

    def _gathering_reach(self, n_clusters: int | None) -> int:
        return min(self._reach(n_clusters), smoothing.GATHERING_NEIGHBOURS)

    def _reach(self, n_clusters: int | None) -> int:
        """How many neighbours a text has: fewer than a cluster of average size could give it."""
        n_texts = len(self.features)
        average = n_texts / (n_clusters or (n_texts / 2) ** 0.5)
        return int(np.clip(round(average * 0.75), 2, smoothing.NEIGHBOURS))
