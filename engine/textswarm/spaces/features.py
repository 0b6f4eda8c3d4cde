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

_BLOCK = 64  # queries at once: few enough for their similarities to stay in the processor's cache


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
        for start in range(0, len(queries), _BLOCK):
            progress(stage, start / len(queries))
            block = queries.dense[start : start + _BLOCK] @ dense
            rows = np.arange(start, start + len(block))
            add_shared_words(block, asked.indptr[start:], asked.indices, asked.data, *by_term)
            if queries is self:
                block[rows - start, rows] = -np.inf
            keep_nearest(block, rows, columns, indices, similarities)
        return indices, similarities


@kernel()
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
