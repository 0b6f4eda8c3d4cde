"""Lets the texts choose how they are smoothed."""

from textswarm.core.arrays import Floats
from textswarm.core.progress import Progress
from textswarm.methods.swarm.pilot import pilot_labels
from textswarm.methods.swarm.silhouette import unsmoothed_silhouette
from textswarm.spaces import Space, Unsmoothed

# Gathered vectors are easy to search and spread ones are not, so a short run underrates the spread ones.
_CLEAR_LEAD = 0.07


def fitted_space(unsmoothed: Unsmoothed, n_clusters: int, progress: Progress) -> Space:
    """Smoothing flatters any partition, so a pilot run in each candidate is judged before smoothing."""
    texts = unsmoothed.anchors

    def merit(vectors: Floats) -> float:
        labels = pilot_labels(vectors, texts.weights, n_clusters)
        return unsmoothed_silhouette(texts.features, texts.weights, labels)

    progress("Smoothing", 0)
    gathered = texts.gathered(n_clusters)
    progress("Smoothing", 0.4)
    spread = texts.spread(n_clusters)
    progress("Smoothing", 0.8)
    if spread is None:
        return unsmoothed.space(gathered)
    to_beat = merit(spread)
    return unsmoothed.space(gathered if merit(gathered) - to_beat > _CLEAR_LEAD * abs(to_beat) else spread)
