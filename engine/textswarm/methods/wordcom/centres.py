"""Step 2b: the decision graph. A centre is an important word that lies far from every more important one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from textswarm.core.arrays import Floats, Ints

_BLOCK = 512


@dataclass(frozen=True)
class Rectangle:
    """Part of the decision graph, edges included. The fields are settings of the method."""

    rank_from: float = 0.0
    rank_to: float = 1.0
    distance_from: float = 0.0
    distance_to: float = 1.0

    @classmethod
    def around(cls, ranks: Sequence[float], distances: Sequence[float]) -> Self:
        """From corners as drawn: in any order, perhaps off the graph, and with more digits than matter."""
        edges = np.clip([min(ranks), max(ranks), min(distances), max(distances)], 0, 1)
        return cls(*edges.round(3).tolist())


WHOLE_GRAPH = Rectangle()


@dataclass(frozen=True)
class DecisionGraph:
    """Both axes are scaled to run from 0 to 1."""

    rank: Floats  # p, PageRank
    distance: Floats  # δ, to the nearest word of higher PageRank

    def best(self, n_centres: int) -> Ints:
        """The words with the highest product of the two, best first."""
        return np.lexsort((-self.distance, -self.rank * self.distance))[:n_centres]

    def inside(self, rectangle: Rectangle) -> Ints:
        """The words in the rectangle, best first."""
        within = (rectangle.rank_from <= self.rank) & (self.rank <= rectangle.rank_to)
        within &= (rectangle.distance_from <= self.distance) & (self.distance <= rectangle.distance_to)
        words = self.best(len(within))
        return words[within[words]]

    def centres(self, n_centres: int, rectangle: Rectangle = WHOLE_GRAPH) -> Ints:
        """The best words in the rectangle and, if it holds too few, then the best outside it."""
        inside, everywhere = self.inside(rectangle), self.best(len(self.rank))
        return np.concatenate([inside, everywhere[~np.isin(everywhere, inside)]])[:n_centres]


def decision_graph(pagerank: Floats, vectors: Floats) -> DecisionGraph:
    # Words that always come together tie in PageRank; the earlier counts as higher, so only one stands out.
    order = np.argsort(-pagerank, kind="stable")
    distance = np.empty(len(order))
    distance[order] = _distance_to_earlier(vectors[order])
    return DecisionGraph(_scaled(pagerank), _scaled(distance))


def _distance_to_earlier(vectors: Floats) -> Floats:
    # The vectors all point much the same way. Centring keeps their differences from drowning in rounding.
    vectors = vectors - vectors.mean(axis=0)
    half_squares = np.square(vectors).sum(axis=1) / 2
    distance = np.zeros(len(vectors))
    for start in range(1, len(vectors), _BLOCK):
        stop = min(start + _BLOCK, len(vectors))
        closeness = vectors[start:stop] @ vectors[:stop].T - half_squares[:stop]
        closeness[:, start:][np.triu_indices(stop - start)] = -np.inf
        nearest = vectors[closeness.argmax(axis=1)]
        distance[start:stop] = np.linalg.norm(vectors[start:stop] - nearest, axis=1)
    distance[0] = distance.max()
    return distance


def _scaled(values: Floats) -> Floats:
    """Equal values all count as the highest."""
    spread = np.ptp(values)
    return (values - values.min()) / spread if spread > 1e-6 * values.max() else np.ones(len(values))
