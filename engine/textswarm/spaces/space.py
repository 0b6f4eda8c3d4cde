"""A fitted space: its texts' vectors, and what it needs to place others."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textswarm.arrays import Floats, Matrix, Sparse, unit_rows
from textswarm.progress import Progress, silent
from textswarm.spaces import encoder
from textswarm.spaces.neighbours import nearest_to
from textswarm.text import Documents

_PLACING_NEIGHBOURS = 10
_CHUNK = 50_000  # texts placed at once


def _nothing() -> Floats:
    return np.zeros((0, 0), np.float32)


@dataclass(frozen=True, eq=False)
class Space:
    """Counts and sentence vectors give *features*. A smoothed space then puts a text among its anchors."""

    name: str
    vectors: Matrix  # a unit row per document, or zeros for one with nothing to go by
    idf: Floats = field(default_factory=_nothing)
    word_axes: Floats = field(default_factory=_nothing)  # terms by features
    model: str = ""
    meaning_axes: Floats = field(default_factory=_nothing)  # the model's dimensions by features
    meaning_centre: Floats = field(default_factory=_nothing)
    word_share: float = 1.0
    anchor_features: Floats = field(default_factory=_nothing)
    anchor_vectors: Floats = field(default_factory=_nothing)

    def place(self, documents: Documents, progress: Progress = silent) -> Matrix:
        """Vectors for texts that were counted in the fitted vocabulary."""
        if self.name == "tfidf":
            return tfidf(documents.counts, self.idf)
        meanings = encoder.encode(documents.texts, self.model, progress) if self.model else None
        return self.project(documents.counts, meanings, progress)

    def project(self, counts: Sparse, meanings: Floats | None, progress: Progress = silent) -> Floats:
        chunks = []
        for start in range(0, max(counts.shape[0], 1), _CHUNK):
            progress("Placing texts", start / max(counts.shape[0], 1))
            rows = slice(start, start + _CHUNK)
            features = self.features(counts[rows], None if meanings is None else meanings[rows])
            chunks.append(self.among_anchors(features))
        return np.concatenate(chunks)

    def features(self, counts: Sparse, meanings: Floats | None) -> Floats:
        parts = []
        if self.word_axes.size:
            words = unit_rows(tfidf(counts, self.idf, sublinear=True) @ self.word_axes)
            parts.append(words * np.float32(self.word_share**0.5))
        if meanings is not None:
            meaning = unit_rows((meanings - self.meaning_centre) @ self.meaning_axes)
            parts.append(meaning * np.float32((1 - self.word_share) ** 0.5))
        return unit_rows(np.hstack(parts))

    def among_anchors(self, features: Floats) -> Floats:
        if not self.anchor_features.size:
            return features
        indices, similarities = nearest_to(features, self.anchor_features, _PLACING_NEIGHBOURS)
        pulls = np.maximum(similarities, 0) ** 2 / np.arange(1, indices.shape[1] + 1, dtype=np.float32) ** 0.5
        vectors = np.zeros((len(features), self.anchor_vectors.shape[1]), np.float32)
        for anchors, pull in zip(indices.T, pulls.T, strict=True):
            vectors += self.anchor_vectors[anchors] * pull[:, None]
        return unit_rows(vectors)

    def state(self) -> dict[str, NDArray[Any]]:
        """Of a dense space. These names are part of the saved project's format."""
        return {part.name: np.asarray(getattr(self, part.name)) for part in fields(self)}


def restore(state: Mapping[str, NDArray[Any]]) -> Space:
    parts: dict[str, Any] = {name: array if array.ndim else array.item() for name, array in state.items()}
    return Space(**parts)


def tfidf(counts: Sparse, idf: Floats, sublinear: bool = False) -> Sparse:
    weighted = counts.astype(np.float32, copy=True)
    weighted.data = (1 + np.log(weighted.data) if sublinear else weighted.data) * idf[weighted.indices]
    return unit_rows(weighted)
