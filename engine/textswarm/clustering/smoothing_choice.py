"""Lets the texts choose how they are smoothed, by a quick run of the swarm in each candidate."""

from collections import deque
from typing import Any

from textswarm.core.arrays import Floats, Ints
from textswarm.core.progress import Progress
from textswarm.methods.declaration import Problem
from textswarm.methods.swarm import tuned
from textswarm.methods.swarm.silhouette import unsmoothed_silhouette
from textswarm.spaces.neighbourhood import Neighbourhood

# Gathered vectors are easy to search and spread ones are not, so a short run underrates the spread ones.
_CLEAR_LEAD = 0.07
_DEFAULTS = {setting.name: setting.default for setting in tuned.METHOD.settings}


def smoothed_vectors(texts: Neighbourhood, n_clusters: int, progress: Progress) -> Floats:
    """Smoothing flatters any partition, so a pilot run in each candidate is judged before smoothing."""

    def merit(vectors: Floats) -> float:
        labels = pilot_labels(vectors, texts.weights, n_clusters)
        return unsmoothed_silhouette(texts.features, texts.weights, labels)

    progress("Smoothing", 0)
    gathered = texts.gathered(n_clusters)
    progress("Smoothing", 0.4)
    spread = texts.spread(n_clusters)
    progress("Smoothing", 0.8)
    if spread is None:
        return gathered
    to_beat = merit(spread)
    return gathered if merit(gathered) - to_beat > _CLEAR_LEAD * abs(to_beat) else spread


def pilot_labels(vectors: Floats, weights: Ints, n_clusters: int) -> Ints:
    """It has a seed of its own, so that every seed and method gets the same choice."""
    small: dict[str, Any] = {
        "swarm_size": 3,
        "cycles": 12,
        "knn": 1,
        "seeded_start": True,
        "local_steps": 3,
        "sample_size": max(2_000, 25 * n_clusters),
    }
    search = tuned.search(Problem(vectors, weights, n_clusters, seed=0), **_DEFAULTS | small)
    return deque(search, maxlen=1)[0].labels
