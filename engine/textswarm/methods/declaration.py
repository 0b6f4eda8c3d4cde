"""What a clustering method is given, what it yields, and how it is declared."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from textswarm.core.arrays import Ints, Matrix, frozen
from textswarm.core.settings import Setting


@dataclass(frozen=True)
class Problem:
    """Distinct texts, in an order that does not depend on the user's, to be put in `n_clusters` groups.

    `data` has a row per text: unit vectors (dense float32, or sparse for tf-idf) for a method with a
    space, and sparse word counts for one without. A row may be all zeros.
    A search can count on 2 <= n_clusters < the number of rows.
    """

    data: Matrix
    weights: Ints  # how many of the user's rows each text stands for
    n_clusters: int
    seed: int
    explain: bool = False  # fill each snapshot's `detail`
    redrawn: Callable[[Ints], Ints] | None = None  # a smoothed space's correction of a finished partition


@dataclass(frozen=True)
class Snapshot:
    """A search after `cycle` of at most `cycles` steps, with its best `labels` so far."""

    cycle: int
    cycles: int
    labels: Ints  # a cluster number of 0 or more for each row of the problem
    best: float | None = None  # fitness, for a method that has one
    mean: float | None = None
    detail: Any = None  # the method's inner state, for showing how it works
    finishing: "Callable[[], Snapshot] | None" = None  # last touches that a search stopped here still gets

    def __post_init__(self) -> None:
        if self.labels.flags.writeable:
            object.__setattr__(self, "labels", frozen(self.labels))


@dataclass(frozen=True)
class Method:
    """`search(problem, **settings)` gets every setting, checked, and yields at least one snapshot."""

    name: str
    title: str
    summary: str  # one plain sentence
    search: Callable[..., Iterator[Snapshot]]
    space: str | None  # its own space; None if it reads word counts
    settings: tuple[Setting, ...] = ()
    max_texts: int | None = None  # for a method whose memory grows with the square of the texts
    auto_bound: int | None = None  # for one that finds its own number: the n_clusters that "auto" gives it
    random: bool = True  # False if the seed changes nothing
