"""The groundwork of a space whose likeness is learned from the texts, and then smoothed."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from textswarm.core.arrays import Floats, distinct_rows, weighted_sample
from textswarm.core.progress import Progress
from textswarm.spaces.declaration import SpaceOptions
from textswarm.spaces.feature_map import FeatureMap
from textswarm.spaces.neighbourhood import Neighbourhood
from textswarm.spaces.space import Space, likenesses
from textswarm.text import Documents

MOST_ANCHORS = 20_000


class Learned:
    """`meanings` is a vector for each document: the user's own, or those that `model` gave."""

    def __init__(
        self,
        name: str,
        documents: Documents,
        options: SpaceOptions,
        progress: Progress,
        meanings: Floats | None = None,
        model: str = "",
    ):
        self._name, self._model = name, model
        counts = documents.likeness_counts
        firsts, self._places = distinct_rows(counts if meanings is None else meanings)
        weights = np.bincount(self._places, documents.weights).astype(np.int64)
        self._sampled = weighted_sample(weights, MOST_ANCHORS, np.random.default_rng(0))

        progress("Relating words", 0)
        rows, weights = firsts[self._sampled], weights[self._sampled]
        anchor_meanings = None if meanings is None else meanings[rows]
        self._feature_map = FeatureMap.fitted(counts[rows], weights, anchor_meanings)
        features = self._feature_map.features(counts[rows], anchor_meanings)
        self._anchors = Neighbourhood(features, weights, options.smoothing is not False, progress)
        self._likenesses = None
        if len(rows) < len(firsts):
            all_meanings = None if meanings is None else meanings[firsts]
            self._likenesses = likenesses(self._feature_map, features, counts[firsts], all_meanings, progress)

    def neighbourhood(self, progress: Progress) -> Neighbourhood:
        return self._anchors

    def space(self, smoothed: Callable[[Neighbourhood], Floats]) -> Space:
        anchor_vectors = smoothed(self._anchors)
        space = Space(
            self._name, None, self._model, self._feature_map, self._anchors.features, anchor_vectors
        )
        vectors = anchor_vectors
        if self._likenesses is not None:
            vectors = space.vectors_from(self._likenesses)
            vectors[self._sampled] = anchor_vectors
        if len(vectors) < len(self._places):
            vectors = vectors[self._places]
        return Space("own", vectors) if self._name == "own" else replace(space, vectors=vectors)
