"""What makes two texts alike before any smoothing: shared words, related words, and meaning."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from textswarm.core.arrays import Floats, Ints, Sparse
from textswarm.core.compiling import kernel
from textswarm.core.progress import Progress, silent
from textswarm.spaces.neighbours import keep_nearest
from textswarm.spaces.threads import on_threads

_BLOCK = 64  # queries at once: few enough for their similarities to stay in the processor's cache
_TASK = 16 * _BLOCK


@dataclass(frozen=True, eq=False)
class Features:
    """Two halves of one vector per text. Their dot products add up to a similarity of at most about 1."""

    dense: Floats
    words: Sparse

    def __len__(self) -> int:
        return len(self.dense)

    @cached_property
    def own_dots(self) -> Floats:
        return (self.dense * self.dense).sum(axis=1) + (self.words * self.words).sum(axis=1)

    def take(self, rows: Ints) -> Self:
        return type(self)(self.dense[rows], self.words[rows])

    def beside(self, view: Floats) -> Self:
        return type(self)(np.hstack([self.dense, view]), self.words)

    def nearest_to(
        self, queries: Self, k: int, progress: Progress = silent, stage: str = ""
    ) -> tuple[Ints, Floats]:
        """Each query's `k` nearest texts, nearest first. If `queries` is these texts, none is its own."""
        k = min(k, len(self) - (queries is self))
        indices = np.zeros((len(queries), k), np.int32)
        similarities = np.full((len(queries), k), -np.inf, np.float32)
        dense, holders = np.ascontiguousarray(self.dense.T), sparse.csr_array(self.words.T)
        by_term = holders.indptr, holders.indices, holders.data
        asked, columns = queries.words, np.arange(len(self))

        def search(first: int) -> None:
            for start in range(first, min(first + _TASK, len(queries)), _BLOCK):
                block = queries.dense[start : start + _BLOCK] @ dense
                rows = np.arange(start, start + len(block))
                add_shared_words(block, asked.indptr[start:], asked.indices, asked.data, *by_term)
                if queries is self:
                    block[rows - start, rows] = -np.inf
                keep_nearest(block, rows, columns, indices, similarities)

        firsts = range(0, len(queries), _TASK)
        progress(stage, 0)
        for first, _ in zip(firsts, on_threads(search, firsts), strict=True):
            progress(stage, min(1, (first + _TASK) / len(queries)))
        return indices, similarities


@kernel(nogil=True)
def add_shared_words(
    block: Floats, starts: Ints, terms: Ints, values: Floats, term_starts: Ints, holders: Ints, held: Floats
) -> None:
    """Add the product of two sparse matrices to `block`, which scipy could do only by way of a third."""
    for query in range(len(block)):
        row = block[query]
        for entry in range(starts[query], starts[query + 1]):
            value, term = values[entry], terms[entry]
            for place in range(term_starts[term], term_starts[term + 1]):
                row[holders[place]] += value * held[place]
