"""How each space is fitted."""

from dataclasses import replace

import numpy as np

from textswarm.arrays import Floats, Ints, Sparse, distinct_rows, unit_rows
from textswarm.progress import Progress, silent
from textswarm.spaces import encoder
from textswarm.spaces.axes import principal_axes
from textswarm.spaces.options import SpaceOptions
from textswarm.spaces.smoothing import smooth
from textswarm.spaces.space import Space, tfidf
from textswarm.text import Documents

SPACES = {
    "words": "Texts are alike if they use the same or related words. Needs no download.",
    "meaning": "A small language model also links texts that say the same thing in other words.",
    "tfidf": "Plain weighted word counts, as in the papers.",
}
MOST_ANCHORS = 30_000
_WORD_FEATURES = 100
_MEANING_FEATURES = 128


def fit_space(
    name: str,
    documents: Documents,
    options: SpaceOptions = SpaceOptions(),  # noqa: B008 (frozen)
    progress: Progress = silent,
    own: Floats | None = None,
) -> Space:
    """`own` is the user's vector for each document, for the space named "own"."""
    counts = documents.counts
    if name == "tfidf":
        idf = _idf(counts, documents.weights)
        return Space(name, tfidf(counts, idf), idf)
    if own is not None and not options.smoothing:
        return Space(name, own)
    model = encoder.model_for(documents, options.model) if name == "meaning" else ""
    meanings = encoder.encode(documents.texts, model, progress) if model else own
    firsts, places = distinct_rows(counts if meanings is None else meanings)
    sampled = np.sort(np.random.default_rng(0).permutation(len(firsts))[:MOST_ANCHORS])
    anchors = firsts[sampled]
    anchor_meanings = None if meanings is None else meanings[anchors]
    progress("Relating words", 0)
    space = _fit_features(Space(name, None, model=model), counts[anchors], anchor_meanings)
    features = space.features(counts[anchors], anchor_meanings)
    smoothed = features
    if options.smoothing is not False:
        progress("Linking neighbours", 0)
        smoothed = smooth(features)
        space = replace(space, anchor_features=features, anchor_vectors=smoothed)
    if len(anchors) == len(firsts):
        return replace(space, vectors=smoothed[places])
    vectors = space.project(counts[firsts], None if meanings is None else meanings[firsts], progress)
    vectors[sampled] = smoothed
    return replace(space, vectors=vectors[places])


def _fit_features(space: Space, counts: Sparse, meanings: Floats | None) -> Space:
    if counts.nnz:
        idf = _idf(counts, np.ones(counts.shape[0], np.int64))
        space = replace(space, idf=idf, word_axes=principal_axes(tfidf(counts, idf, True), _WORD_FEATURES))
    if meanings is not None:
        centre = meanings.mean(axis=0) * (len(meanings) > 2)
        axes = principal_axes(unit_rows(meanings - centre), _MEANING_FEATURES)
        space = replace(space, meaning_axes=axes, meaning_centre=centre, word_share=0.2)
    return space


def _idf(counts: Sparse, weights: Ints) -> Floats:
    holding = weights @ (counts > 0)
    return (1 + np.log((1 + weights.sum()) / (1 + holding))).astype(np.float32)
