"""Scores a ladder of numbers of clusters, and picks one."""

from dataclasses import dataclass

import numpy as np

from textswarm.core.arrays import Floats, Ints, Sparse, group_sums, unit_rows, weighted_sample
from textswarm.core.progress import Progress, silent
from textswarm.methods.swarm import moves
from textswarm.methods.swarm.landscape import Landscape
from textswarm.methods.swarm.silhouette import unsmoothed_silhouette
from textswarm.spaces.axes import principal_axes
from textswarm.spaces.neighbourhood import Neighbourhood

_MOST_CLUSTERS = 250
_EVERY_NUMBER_UP_TO, _RUNG = 16, 1.13
_TREE_TEXTS, _TREE_AXES = 3_000, 64
_READABILITY = 0.2  # twice as many clusters must be 15% better
_A_FEW_TEXTS = 3  # clusters of about this size look tight by chance
_EACH_WAY, _APART, _AT_MOST = 2, 1.3, 2.2


@dataclass(frozen=True)
class CountChoice:
    candidates: tuple[int, ...]
    scores: tuple[float, ...]  # as a share of the best
    chosen: int
    runners_up: tuple[int, ...]


def choose_count(texts: Neighbourhood, progress: Progress = silent) -> CountChoice:
    """A number is good if its clusters stand apart before any smoothing, and keep neighbours together."""
    n_texts, weights = len(texts.features), texts.weights
    if n_texts <= 2:
        return CountChoice((n_texts,), (1.0,), n_texts, ())
    vectors, graph = texts.gathered(), texts.graph()
    ladder = _ladder(min(_MOST_CLUSTERS, n_texts, max(2, weights.sum() // 2)))
    sample, cuts = _cuts(vectors, weights, ladder)
    scores = np.zeros(len(ladder))
    land = Landscape(vectors, weights, np.arange(n_texts), 0)
    for rung, (count, cut) in enumerate(zip(ladder, cuts, strict=True)):
        progress("Choosing the number of clusters", rung / len(ladder))
        land.n_clusters = count
        centres = unit_rows(group_sums(vectors[sample], cut, count, weights[sample]))
        labels = moves.settled(land, moves.nearest_centres(land, centres), 2)
        apart = max(unsmoothed_silhouette(texts.features, weights, labels), 1e-6)
        together = max(_modularity(graph, labels), 1e-3)
        scores[rung] = apart * together**2 / count**_READABILITY / np.exp(_A_FEW_TEXTS * count / n_texts)
    shares, chosen = dict(zip(ladder, (scores / scores.max()).tolist(), strict=True)), ladder[scores.argmax()]
    return CountChoice(tuple(shares), tuple(shares.values()), chosen, _runners_up(shares, chosen))


def _ladder(top: int) -> list[int]:
    ladder = [2]
    while ladder[-1] < top:
        last = ladder[-1]
        ladder.append(min(int(top), last + 1 if last < _EVERY_NUMBER_UP_TO else round(last * _RUNG)))
    return ladder


def _cuts(vectors: Floats, weights: Ints, ladder: list[int]) -> tuple[Ints, list[Ints]]:
    """A sample, and its clusters at each rung. One Ward tree gives all, so that rungs differ by no luck."""
    from scipy.cluster.hierarchy import fcluster, linkage

    sample = weighted_sample(weights, _TREE_TEXTS, np.random.default_rng(0))
    tree = linkage(vectors[sample] @ principal_axes(vectors[sample], _TREE_AXES), "ward")
    return sample, [fcluster(tree, count, "maxclust") - 1 for count in ladder]


def _modularity(graph: Sparse, labels: Ints) -> float:
    """The share of links that stay inside a cluster, less the share that would by chance."""
    inside = graph.data @ (np.repeat(labels, np.diff(graph.indptr)) == labels[graph.indices])
    degrees = np.bincount(labels, graph.sum(axis=1))
    return float(inside / degrees.sum() - ((degrees / degrees.sum()) ** 2).sum())


def _runners_up(scores: dict[int, float], chosen: int) -> tuple[int, ...]:
    """The best coarser and finer numbers, each far enough from the last to show something new."""
    kept = []
    for direction in (-1, 1):
        last = chosen
        for _ in range(_EACH_WAY):
            if within := [count for count in scores if _APART <= (count / last) ** direction <= _AT_MOST]:
                last = max(within, key=scores.__getitem__)
                kept.append(last)
    return tuple(sorted(kept))
