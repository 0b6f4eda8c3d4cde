"""Weighted word vectors into communities, and each of those into parts. Nothing here is random."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from textswarm.core.arrays import Floats, Ints, group_sums, unit_rows

MOST_PARTS = 7
_ROUNDS = 20


def communities(vectors: Floats, weights: Floats, n: int) -> list[Ints]:
    """The members of at most `n` communities, heaviest first: Ward's merging, then spherical k-means."""
    labels = next(islice(_merged(vectors, weights), max(len(vectors) - n, 0), None))
    return _settled(labels, vectors, weights)


def families(
    vectors: Floats, weights: Floats, n_top: int, n_all: int, are_distinct: Callable[[list[Ints]], bool]
) -> list[list[Ints]]:
    """Communities in parts. A community with several parts counts towards `n_all` beside them.

    Each further part goes where it makes the words most like their centres.
    """
    options = [
        [parts for parts in _partings(members, vectors, weights) if len(parts) == 1 or are_distinct(parts)]
        for members in communities(vectors, weights, n_top)
    ]
    fits = [[sum(np.linalg.norm(weights[p] @ vectors[p]) for p in parts) for parts in row] for row in options]
    sizes = [[len(parts) + (len(parts) > 1) for parts in row] for row in options]
    chosen = [0] * len(options)
    while True:
        room = n_all - sum(row[at] for row, at in zip(sizes, chosen, strict=True))
        steps = [
            ((fits[family][to] - fits[family][at]) / (len(options[family][to]) - len(parts)), family, to)
            for family, at in enumerate(chosen)
            for parts in [options[family][at]]
            for to in range(at + 1, len(options[family]))
            if sizes[family][to] - sizes[family][at] <= room and len(options[family][to]) > len(parts)
        ]
        if not steps:
            return [row[at] for row, at in zip(options, chosen, strict=True)]
        _, family, chosen[family] = max(steps)


def _partings(members: Ints, vectors: Floats, weights: Floats) -> list[list[Ints]]:
    """The members in one part, in two, and so on."""
    own = vectors[members], weights[members]
    coarsest = list(_merged(*own))[: -MOST_PARTS - 1 : -1]
    return [[members[part] for part in _settled(labels, *own)] for labels in coarsest]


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
