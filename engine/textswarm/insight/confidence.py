"""How sure each text's place is."""

from dataclasses import dataclass

import numpy as np

from textswarm.arrays import Floats, Ints
from textswarm.insight.centres import Closeness, closeness
from textswarm.insight.memo import once_per_result
from textswarm.insight.words import word_vectors
from textswarm.result import Result


@dataclass(frozen=True, eq=False)
class Standing:
    in_space: Closeness
    in_words: Closeness


@once_per_result
def standing(result: Result) -> Standing:
    words, _ = word_vectors(result)
    return Standing(closeness(result.vectors, result.doc_labels), closeness(words, result.doc_labels))


@once_per_result
def confidence(result: Result) -> Floats:
    """From 0 to 1 for each distinct text, and NaN for one in no cluster."""
    space, words = standing(result).in_space, standing(result).in_words
    by_space = np.clip((space.own - space.rival) / np.maximum(1 - space.rival, 1e-6), 0, 1)
    by_words = words.own / np.maximum(words.own + words.rival, 1e-6)
    return np.where(result.doc_labels >= 0, np.clip((by_space + by_words) / 2, 0, 1), np.nan)


def runner_up(result: Result) -> Ints:
    """For each distinct text the nearest cluster other than its own, or -1 if there is none."""
    return standing(result).in_space.runner_up


def least_sure(result: Result, n: int = 50) -> Ints:
    """The distinct texts most worth a second look, the least sure first."""
    placed = np.flatnonzero(result.doc_labels >= 0)
    return placed[np.argsort(confidence(result)[placed], kind="stable")[:n]]


def one_offs(result: Result) -> Ints:
    """The distinct texts that were written once and have next to nothing in common with any cluster."""
    words = standing(result).in_words
    alone = (result.documents.weights == 1) & (words.own < 1e-3)
    return np.flatnonzero(alone & (result.doc_labels >= 0))
