"""Texts, with the costly things that are made from them kept for the next run."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from textswarm.arrays import Matrix, group_sums, unit_rows
from textswarm.counting import CountChoice, choose_count
from textswarm.errors import SettingError, TextswarmError
from textswarm.progress import Progress, silent
from textswarm.request import Request
from textswarm.spaces import Space, fit_space
from textswarm.text import Documents, prepare

T = TypeVar("T")
_MOST_KEPT = 8


class Workbench:
    def __init__(self, texts: Iterable[Any]):
        self.texts = checked_texts(texts)
        self._kept: dict[Hashable, Any] = {}

    def documents(self, request: Request, progress: Progress = silent) -> Documents:
        documents = self._keep(
            (request.text, request.needs_words),
            lambda: prepare(self.texts, request.text, need_words=request.needs_words, progress=progress),
        )
        if not len(documents):
            reasons = ", ".join(f"{note}: {count:,}" for note, count in Counter(documents.notes).items())
            raise TextswarmError(
                f"There is no text to cluster ({reasons or 'no rows'}): choose a column that has words."
            )
        return documents

    def space(self, request: Request, progress: Progress = silent, name: str | None = None) -> Space:
        """The request's own space, or the one named. A method that reads counts is shown in `words`."""
        chosen = name or request.space or "words"
        documents = self.documents(request, progress)
        if chosen == "own":
            own = _vector_per_document(request.own_vectors, documents)
            return fit_space(chosen, documents, request.space_options, progress, own)
        return self._keep(
            (documents, chosen, request.space_options),
            lambda: fit_space(chosen, documents, request.space_options, progress),
        )

    def count(self, space: Space, documents: Documents, progress: Progress = silent) -> CountChoice:
        return self._keep(space, lambda: choose_count(space.vectors, documents.weights, progress))

    def _keep(self, key: Hashable, make: Callable[[], T]) -> T:
        self._kept[key] = value = self._kept.pop(key) if key in self._kept else make()
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return value


def checked_texts(texts: Any) -> list[Any]:
    """A list of cells, from a list, a generator, a Series or a table of one column."""
    if getattr(texts, "ndim", 1) == 2 and texts.shape[1] == 1:
        texts = np.asarray(texts, object)[:, 0]
    wrong = isinstance(texts, str | bytes | Mapping) or getattr(texts, "ndim", 1) != 1
    if wrong or not isinstance(texts, Iterable):
        raise SettingError(f"Give a list of texts, such as corpus.texts, not a {type(texts).__name__}.")
    cells = list(texts)
    if not {list, tuple, dict, bytes, np.ndarray}.isdisjoint(map(type, cells)):
        raise SettingError("Each text must be one string: join tokens with spaces, and decode bytes.")
    return cells


def _vector_per_document(vectors: Matrix, documents: Documents) -> Matrix:
    """Equal texts share a cluster, so they share the mean of their vectors."""
    n_rows = len(documents.row_to_doc)
    if vectors is None:
        raise SettingError("This run needs your own vectors: give them as the space.")
    if vectors.shape[0] != n_rows:
        raise SettingError(f"There are {vectors.shape[0]:,} vectors for {n_rows:,} texts: give one for each.")
    rows = np.flatnonzero(documents.row_to_doc >= 0)
    units = unit_rows(vectors[rows].astype(np.float64))  # wide, so that the order of the rows cannot show
    sums = group_sums(units, documents.row_to_doc[rows], len(documents), np.ones(len(rows)))
    return unit_rows(sums).astype(np.float32)
