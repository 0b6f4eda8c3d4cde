"""Learns, from the texts alone, how to turn word counts and sentence vectors into features."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from textswarm.core.arrays import Floats, Ints, Sparse, unit_rows
from textswarm.spaces.axes import principal_axes, word_contexts
from textswarm.spaces.features import Features
from textswarm.spaces.weighting import rarity, tfidf

_CONTEXT_AXES, _TOPIC_AXES, _MEANING_AXES = 50, 30, 256
# Of what the words contribute to a similarity: the same words, words used in the same company, broad topics.
_SAME, _CONTEXT, _TOPIC = 0.6, 0.24, 0.16
_LONE_WORD = 0.02  # a word in one row links nothing: it counts just enough to tell that row from others
# Beside a model, words count for more the more of them there are to learn from.
_WORDS_SEEN, _WORD_SHARE = (20_000, 120_000), (0.1, 0.4)


@dataclass(frozen=True, eq=False)
class FeatureMap:
    """Each pair of axes and centre projects one view. A view that is not used has no columns."""

    terms: Ints  # the columns of the counts that were seen in fitting
    idf: Floats
    context_axes: Floats
    context_centre: Floats
    topic_axes: Floats
    topic_centre: Floats
    meaning_axes: Floats
    meaning_centre: Floats
    shares: Floats  # of a similarity: same words, contexts, topics, meaning

    @classmethod
    def fitted(cls, counts: Sparse, weights: Ints, meanings: Floats | None) -> Self:
        terms = np.unique(counts.indices)
        counts = counts[:, terms]
        shared = weights @ counts.sign() > 1
        idf = rarity(counts, np.ones(len(weights), np.int64)) * np.where(shared, 1, _LONE_WORD).astype(
            np.float32
        )
        words = tfidf(counts, idf, sublinear=True)
        contexts = _for_every_word(word_contexts(words[:, shared], _CONTEXT_AXES), shared, _CONTEXT_AXES)
        topics = np.zeros((len(terms), _TOPIC_AXES), np.float32)
        found = principal_axes(words[:, shared], _TOPIC_AXES)
        topics[shared, : found.shape[1]] = found
        word_share = 1.0
        meaning_axes, meaning_centre = np.zeros((0, 0), np.float32), np.zeros(0, np.float32)
        if meanings is not None:
            word_share = np.interp(np.log1p(counts.nnz), np.log(_WORDS_SEEN), _WORD_SHARE)
            meaning_centre = _centre(meanings)
            meaning_axes = principal_axes(unit_rows(meanings - meaning_centre), _MEANING_AXES)
        shares = np.append(np.multiply([_SAME, _CONTEXT, _TOPIC], word_share), 1 - word_share)
        return cls(
            terms,
            idf,
            contexts,
            _centre(unit_rows(words @ contexts)),
            topics,
            _centre(unit_rows(words @ topics)),
            meaning_axes,
            meaning_centre,
            shares.astype(np.float32),
        )

    def features(self, counts: Sparse, meanings: Floats | None) -> Features:
        words = tfidf(counts[:, self.terms], self.idf, sublinear=True)
        same, context, topic, meaning = np.sqrt(self.shares)
        views = [
            _centred(unit_rows(words @ self.context_axes), self.context_centre) * context,
            _centred(unit_rows(words @ self.topic_axes), self.topic_centre) * topic,
        ]
        if meanings is not None:
            views.append(unit_rows((meanings - self.meaning_centre) @ self.meaning_axes) * meaning)
        return Features(np.hstack(views), sparse.csr_array(words * same))


def _for_every_word(contexts: Floats, shared: Ints, width: int) -> Floats:
    """Unit rows. A word that keeps no company gets a direction of its own, at random."""
    axes = np.random.default_rng(0).standard_normal((len(shared), width), np.float32) * np.float32(1e-4)
    axes[shared, : contexts.shape[1]] += contexts
    return unit_rows(axes)


def _centre(vectors: Floats) -> Floats:
    """The mean, shrunk a little so that a text or two are not centred to nothing."""
    return vectors.sum(axis=0) / np.float32(len(vectors) + 1)


def _centred(vectors: Floats, centre: Floats) -> Floats:
    """A text with nothing to go by stays at zero."""
    return unit_rows(vectors - centre * vectors.any(axis=1, keepdims=True))
