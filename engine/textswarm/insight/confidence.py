"""How sure each text's place is."""

from dataclasses import dataclass

import numpy as np

from textswarm.arrays import Floats, Ints
from textswarm.insight.centres import Closeness, closeness
from textswarm.insight.memo import remembered
from textswarm.insight.words import word_vectors
from textswarm.result import Result

DECISIVE = 0.1  # a lead in word similarity that makes the words' vote three to one
ONE_OFF = 0.25  # of the word similarity that is usual between a text and its cluster


@dataclass(frozen=True, eq=False)
class Standing:
    """Each text against the clusters, by two witnesses: the run's space, and its words as written."""

    in_space: Closeness
    in_words: Closeness

    @property
    def separation(self) -> Floats:
        """From -1 to 1: the silhouette in the space, with distances taken to centres."""
        own, rival = self.in_space.own, self.in_space.rival
        return np.clip((own - rival) / np.maximum(1 - np.minimum(own, rival), 1e-4), -1, 1)


@remembered
def standing(result: Result) -> Standing:
    words, _ = word_vectors(result.documents)
    weights, labels = result.documents.weights, result.doc_labels
    return Standing(closeness(result.vectors, weights, labels), closeness(words, weights, labels))


@remembered
def confidence(result: Result) -> Floats:
    """From 0 to 1 for each distinct text, and NaN for one in no cluster. A score, not a probability."""
    found = standing(result)
    lead = found.in_words.own - found.in_words.rival
    by_words = 1 / (1 + 3 ** (-lead / DECISIVE))
    return np.where(result.doc_labels >= 0, (np.maximum(found.separation, 0) + by_words) / 2, np.nan)


def runner_up(result: Result) -> Ints:
    """For each distinct text the nearest cluster other than its own, or -1 if there is none."""
    return standing(result).in_space.runner_up


def least_sure(result: Result, n: int = 50) -> Ints:
    """The distinct texts most worth a second look, the least sure first."""
    placed = np.flatnonzero(result.doc_labels >= 0)
    return placed[np.argsort(confidence(result)[placed], kind="stable")[:n]]


def one_offs(result: Result) -> Ints:
    """The distinct texts that were written once and have next to nothing in common with any cluster."""
    found, placed = standing(result), result.doc_labels >= 0
    if not placed.any():
        return np.flatnonzero(placed)
    shared = np.maximum(found.in_words.own, found.in_words.rival)
    apart = shared <= ONE_OFF * np.median(shared[placed]) + 1e-4
    if result.request.space in ("meaning", "own"):
        apart &= found.in_space.own < np.median(found.in_space.own[placed])
    return np.flatnonzero(apart & placed & (result.documents.weights == 1))
