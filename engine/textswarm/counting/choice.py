"""Scores a ladder of numbers of clusters, and picks one."""

from dataclasses import dataclass

import numpy as np

from textswarm.arrays import Floats, Ints, unit_rows
from textswarm.progress import Progress, silent
from textswarm.spaces import Draft
from textswarm.spaces.axes import principal_axes
from textswarm.swarm import moves
from textswarm.swarm.landscape import Landscape


@dataclass(frozen=True)
class CountChoice:
    candidates: tuple[int, ...]
    scores: tuple[float, ...]  # higher is better
    chosen: int
    runners_up: tuple[int, ...]


def choose_count(draft: Draft, progress: Progress = silent) -> CountChoice:
    return count_for_vectors(draft.gathered(), draft.weights, progress)


def count_for_vectors(vectors: Floats, weights: Ints, progress: Progress = silent) -> CountChoice:
    vectors = unit_rows(vectors @ principal_axes(vectors, 100))
    if len(vectors) < 4:
        return CountChoice((len(vectors),), (0.0,), len(vectors), ())
    rng = np.random.default_rng(0)
    rows = rng.permutation(len(vectors))[:4000]
    ladder = np.unique(np.geomspace(2, min(len(rows) // 2, 2 * len(rows) ** 0.5), 16).round().astype(int))
    scores = []
    for step, count in enumerate(ladder):
        progress("Choosing the number of clusters", step / len(ladder))
        land = Landscape(vectors[rows], weights[rows], np.arange(len(rows)), int(count))
        scores.append(land.fitness(moves.settled(land, moves.seeded_start(land, rng), 10)))
    ranked = ladder[np.argsort(np.log(ladder) * 0.03 - scores)].tolist()
    return CountChoice(tuple(ladder.tolist()), tuple(scores), ranked[0], tuple(ranked[1:4]))
