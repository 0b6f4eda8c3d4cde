"""A smoothed space in the making: the costly part, which does not depend on the number of clusters."""

from dataclasses import replace

import numpy as np

from textswarm.core.arrays import Floats, distinct_rows, weighted_sample
from textswarm.core.progress import Progress, silent
from textswarm.spaces import encoder
from textswarm.spaces.feature_map import FeatureMap
from textswarm.spaces.neighbourhood import Neighbourhood
from textswarm.spaces.options import SpaceOptions
from textswarm.spaces.space import Space, likenesses
from textswarm.text import Documents

MOST_ANCHORS = 20_000


class Unsmoothed:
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
        counts = documents.likeness_counts
        meanings = encoder.encode(documents.texts, self._model, progress) if self._model else own
        firsts, self._places = distinct_rows(counts if meanings is None else meanings)
        weights = np.bincount(self._places, documents.weights).astype(np.int64)
        self._sampled = weighted_sample(weights, MOST_ANCHORS, np.random.default_rng(0))

        progress("Relating words", 0)
        rows, weights = firsts[self._sampled], weights[self._sampled]
        anchor_meanings = None if meanings is None else meanings[rows]
        self._feature_map = FeatureMap.fitted(counts[rows], weights, anchor_meanings)
        features = self._feature_map.features(counts[rows], anchor_meanings)
        self.anchors = Neighbourhood(features, weights, options.smoothing is not False, progress)
        self._likenesses = None
        if len(rows) < len(firsts):
            all_meanings = None if meanings is None else meanings[firsts]
            self._likenesses = likenesses(self._feature_map, features, counts[firsts], all_meanings, progress)

    def space(self, anchor_vectors: Floats) -> Space:
        space = Space(self._name, None, self._model, self._feature_map, self.anchors.features, anchor_vectors)
        vectors = anchor_vectors
        if self._likenesses is not None:
            vectors = space.vectors_from(self._likenesses)
            vectors[self._sampled] = anchor_vectors
        if len(vectors) < len(self._places):
            vectors = vectors[self._places]
        return Space("own", vectors) if self._name == "own" else replace(space, vectors=vectors)
