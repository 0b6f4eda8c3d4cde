"""Step 2b: the decision graph. A centre is an important word that lies far from every more important one."""

from dataclasses import dataclass

import numpy as np

from textswarm.arrays import Floats, Ints
from textswarm.errors import SettingError

MAX_CENTRES = 500  # in a rectangle, which a slip of the hand can stretch over every word
_BLOCK = 512


@dataclass(frozen=True)
class Rectangle:
    """Part of the decision graph, edges included. The fields are settings of the method."""

    rank_from: float = 0.0
    rank_to: float = 1.0
    distance_from: float = 0.0
    distance_to: float = 1.0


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
        """A rectangle, where one is drawn, also sets their number."""
        if rectangle == WHOLE_GRAPH:
            return self.best(n_centres)
        words = self.inside(rectangle)
        if not 2 <= len(words) <= MAX_CENTRES:
            raise SettingError(
                f"The rectangle on the decision graph holds {len(words):,} of the words: "
                f"draw it around 2 to {MAX_CENTRES} of those at the upper right."
            )
        return words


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
