"""Weighted word vectors into communities, and each of those into parts. Nothing here is random."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from textswarm.core.arrays import Floats, Ints, group_sums, unit_rows

MOST_PARTS = 8
_ROUNDS = 20


def communities(vectors: Floats, weights: Floats, n: int) -> list[Ints]:
    """The members of at most `n` communities, heaviest first: Ward's merging, then spherical k-means."""
    labels = next(islice(_merged(vectors, weights), max(len(vectors) - n, 0), None))
    return _settled(labels, vectors, weights)


@dataclass(frozen=True, eq=False)
class Parting:
    """One community in one or more parts."""

    parts: list[Ints]
    fit: float  # the summed, weighted cosine of the words to their part's centre

    @property
    def n_themes(self) -> int:
        return len(self.parts) + (len(self.parts) > 1)


@dataclass(frozen=True, eq=False)
class Partings:
    options: list[list[Parting]]  # for each community: whole, in two parts, in three, and so on

    @classmethod
    def of(cls, vectors: Floats, weights: Floats, n_communities: int) -> "Partings":
        return cls(
            [
                list(_partings(members, vectors, weights))
                for members in communities(vectors, weights, n_communities)
            ]
        )

    def only(self, is_allowed: Callable[[list[Ints]], bool]) -> "Partings":
        return Partings(
            [[whole, *(each for each in others if is_allowed(each.parts))] for whole, *others in self.options]
        )

    def best(self, n_themes: int) -> list[list[Ints]]:
        """The parts of each community. Each further part goes where it gains the most fit."""
        chosen = [options[0] for options in self.options]
        while True:
            room = n_themes - sum(parting.n_themes for parting in chosen)
            steps = [
                ((finer.fit - now.fit) / (len(finer.parts) - len(now.parts)), at, finer)
                for at, now in enumerate(chosen)
                for finer in self.options[at]
                if 0 < finer.n_themes - now.n_themes <= room
            ]
            if not steps:
                return [parting.parts for parting in chosen]
            _, at, finer = max(steps, key=lambda step: step[0])
            chosen[at] = finer


def _partings(members: Ints, vectors: Floats, weights: Floats) -> Iterator[Parting]:
    own = vectors[members], weights[members]
    for labels in list(_merged(*own))[: -MOST_PARTS - 1 : -1]:
        parts = [members[part] for part in _settled(labels, *own)]
        yield Parting(parts, sum(float(np.linalg.norm(weights[part] @ vectors[part])) for part in parts))


def _merged(vectors: Floats, weights: Floats) -> Iterator[Ints]:
    """The labels after each step of Ward's method, from all apart to all in one. scipy's takes no weights."""
    sizes, labels = weights.astype(float), np.arange(len(vectors))
    costs = (1 - vectors @ vectors.T) * np.outer(sizes, sizes) / np.add.outer(sizes, sizes)
    np.fill_diagonal(costs, np.inf)
    yield labels
    for _ in range(len(vectors) - 1):
        kept, gone = sorted(divmod(int(costs.argmin()), len(costs)))
        joined = (sizes[kept] + sizes) * costs[kept] + (sizes[gone] + sizes) * costs[gone]
        sizes[kept] += sizes[gone]
        costs[kept] = costs[:, kept] = (joined - sizes * costs[kept, gone]) / (sizes[kept] + sizes)
        costs[gone] = costs[:, gone] = np.inf
        labels = np.where(labels == gone, kept, labels)
        yield labels


def _settled(labels: Ints, vectors: Floats, weights: Floats) -> list[Ints]:
    for _ in range(_ROUNDS):
        labels = np.unique(labels, return_inverse=True)[1]
        nearest = (vectors @ unit_rows(group_sums(vectors, labels, labels.max() + 1, weights)).T).argmax(
            axis=1
        )
        if (nearest == labels).all():
            break
        labels = nearest
    parts = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    return sorted(parts, key=lambda part: -weights[part].sum())
