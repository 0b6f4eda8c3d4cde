"""A smoothed space in the making: the costly part, which does not depend on the number of clusters."""

import numpy as np

from textswarm.arrays import Floats, distinct_rows, unit_rows, weighted_sample
from textswarm.progress import Progress, silent
from textswarm.spaces import encoder, smoothing
from textswarm.spaces.lens import Lens
from textswarm.spaces.options import SpaceOptions
from textswarm.spaces.space import Space, likenesses
from textswarm.text import Documents

MOST_ANCHORS = 20_000
_LEAST_SMOOTHED = 30  # among fewer texts, a text's neighbours are mostly of other themes
_MOST_SPREAD = 200  # clusters: the cost and the width of the vectors grow with their number


class Draft:
    """`own` is the user's vector for each document, for the space named "own"."""

    def __init__(
        self,
        name: str,
        documents: Documents,
        options: SpaceOptions,
        progress: Progress = silent,
        own: Floats | None = None,
    ):
        self._name = name
        self._model = encoder.model_for(documents, options.model) if name == "meaning" else ""
        counts = documents.counts
        meanings = encoder.encode(documents.texts, self._model, progress) if self._model else own
        firsts, self._places = distinct_rows(counts if meanings is None else meanings)
        weights = np.bincount(self._places, documents.weights).astype(np.int64)
        self._sampled = weighted_sample(weights, MOST_ANCHORS, np.random.default_rng(0))
        self.weights = weights[self._sampled]

        progress("Relating words", 0)
        rows = firsts[self._sampled]
        anchor_meanings = None if meanings is None else meanings[rows]
        self._lens = Lens.fitted(counts[rows], self.weights, anchor_meanings)
        self.anchors = self._lens.features(counts[rows], anchor_meanings)
        self._smooths = options.smoothing is not False and len(rows) >= _LEAST_SMOOTHED
        if self._smooths:
            self.neighbours = self.anchors.nearest_to(
                self.anchors, smoothing.NEIGHBOURS, progress, "Linking neighbours"
            )
        self._gathered: dict[int, Floats] = {}
        self._likenesses = None
        if len(rows) < len(firsts):
            all_meanings = None if meanings is None else meanings[firsts]
            self._likenesses = likenesses(self._lens, self.anchors, counts[firsts], all_meanings, progress)

    def gathered(self, n_clusters: int | None = None) -> Floats:
        """The anchors' vectors."""
        if not self._smooths:
            return unit_rows(self.anchors.dense)
        reach = self._reach(n_clusters)
        if reach not in self._gathered:
            self._gathered[reach] = smoothing.gathered(
                self.anchors.dense, *self.neighbours, self.weights, reach
            )
        return self._gathered[reach]

    def spread(self, n_clusters: int) -> Floats | None:
        """The other choice of the anchors' vectors, where there is one."""
        if not self._smooths or not 1 < n_clusters <= min(_MOST_SPREAD, len(self.anchors) // 3):
            return None
        return smoothing.spread(*self.neighbours, self.weights, self._reach(n_clusters), n_clusters)

    def space(self, anchor_vectors: Floats) -> Space:
        placer = Space(self._name, None, self._model, self._lens, self.anchors, anchor_vectors)
        vectors = anchor_vectors
        if self._likenesses is not None:
            vectors = placer.vectors_from(self._likenesses)
            vectors[self._sampled] = anchor_vectors
        if len(vectors) < len(self._places):
            vectors = vectors[self._places]
        if self._name == "own":
            return Space(self._name, vectors)
        return Space(self._name, vectors, self._model, self._lens, self.anchors, anchor_vectors)

    def _reach(self, n_clusters: int | None) -> int:
        """How many neighbours a text has: fewer than a cluster of average size could give it."""
        n_texts = len(self.anchors)
        average = n_texts / (n_clusters or (n_texts / 2) ** 0.5)
        return int(np.clip(round(average * 0.75), 2, smoothing.NEIGHBOURS))
