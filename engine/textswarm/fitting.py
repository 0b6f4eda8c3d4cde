"""Lets the texts choose how they are smoothed."""

import numpy as np

from textswarm.arrays import Floats, Ints, dense, group_sums
from textswarm.progress import Progress
from textswarm.spaces import Draft, Space
from textswarm.spaces.features import Features
from textswarm.swarm.pilot import pilot_labels
from textswarm.swarm.silhouette import mean_over_texts, silhouettes_from

_CLEAR_GAIN = 1.01


def fitted_space(draft: Draft, n_clusters: int, progress: Progress) -> Space:
    """Smoothing flatters any partition, so a pilot run in each candidate is judged before smoothing."""

    def merit(vectors: Floats) -> float:
        return unsmoothed_silhouette(
            draft.anchors, draft.weights, pilot_labels(vectors, draft.weights, n_clusters)
        )

    progress("Smoothing", 0)
    gathered = draft.gathered(n_clusters)
    progress("Smoothing", 0.4)
    spread = draft.spread(n_clusters)
    progress("Smoothing", 0.8)
    return draft.space(
        spread if spread is not None and merit(spread) > _CLEAR_GAIN * merit(gathered) else gathered
    )


def unsmoothed_silhouette(features: Features, weights: Ints, labels: Ints) -> float:
    n_clusters = int(labels.max()) + 1
    halves = features.dense, features.words
    dots = sum(dense(group_sums(half, labels, n_clusters, weights)) @ half.T for half in halves)
    own_dots = sum((half * half).sum(axis=1) for half in halves)
    sizes = np.bincount(labels, weights)
    return mean_over_texts(
        silhouettes_from(np.ascontiguousarray(dots), own_dots, labels, sizes), weights, labels
    )
