"""Texts, with the costly things that are made from them kept for the next run."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from textswarm.clustering.cluster_count import CountChoice, choose_count, count_for_vectors
from textswarm.clustering.request import Request
from textswarm.clustering.searching import refuse_if_too_large
from textswarm.clustering.smoothing_choice import fitted_space
from textswarm.core.arrays import Matrix, group_sums, one_thread, row_digests, unit_rows
from textswarm.core.errors import SettingError, TextswarmError
from textswarm.core.progress import Progress, silent
from textswarm.spaces import Space, Unsmoothed
from textswarm.spaces.weighting import rarity, tfidf
from textswarm.text import Documents, prepare

T = TypeVar("T")
_MOST_KEPT = 12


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

    def space(self, request: Request, progress: Progress = silent) -> Space:
        """The request's space. A method that reads counts is shown in `words`."""
        documents = self.documents(request, progress)
        if request.space == "tfidf":
            return self._keep(documents, lambda: _tfidf_space(documents))
        unsmoothed = self._unsmoothed(request, progress)
        if unsmoothed is None:
            return Space("own", _vector_per_document(request.own_vectors, documents))
        n_clusters = (
            self.count(request, progress).chosen if request.n_clusters == "auto" else request.n_clusters
        )
        return self._keep((unsmoothed, n_clusters), lambda: fitted_space(unsmoothed, n_clusters, progress))

    def count(self, request: Request, progress: Progress = silent) -> CountChoice:
        """The one estimate of the number of clusters that all methods in a space share."""
        unsmoothed = self._unsmoothed(request, progress)
        if unsmoothed is None:
            vectors, weights = self.space(request).vectors, self.documents(request).weights
            return self._keep(
                row_digests(vectors).tobytes(), lambda: count_for_vectors(vectors, weights, progress)
            )
        return self._keep(unsmoothed, lambda: choose_count(unsmoothed.anchors, progress))

    def prepare(self, request: Request, progress: Progress = silent) -> tuple[Matrix, int]:
        """All that comes before a search: what the method reads, and the number of clusters it is given."""
        method, documents = request.declaration, self.documents(request, progress)
        refuse_if_too_large(method, len(documents))
        data = documents.counts if request.space is None else self.space(request, progress).vectors
        if request.n_clusters == "auto":
            return data, method.auto_bound or self.count(request, progress).chosen
        return data, request.n_clusters

    def _unsmoothed(self, request: Request, progress: Progress) -> Unsmoothed | None:
        """None for the user's own vectors, unless they are to be smoothed."""
        documents, options = self.documents(request, progress), request.space_options
        if request.space != "own":
            name = "meaning" if request.space == "meaning" else "words"
            return self._keep(
                (documents, name, options), lambda: Unsmoothed(name, documents, options, progress)
            )
        if not options.smoothing:
            return None
        own = _vector_per_document(request.own_vectors, documents)
        if sparse.issparse(own):
            raise SettingError(
                "Sparse vectors cannot be smoothed: use the words space, or reduce them first."
            )
        return self._keep(
            (documents, row_digests(own).tobytes()),
            lambda: Unsmoothed("own", documents, options, progress, own),
        )

    def _keep(self, key: Hashable, make: Callable[[], T]) -> T:
        with one_thread():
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


def _tfidf_space(documents: Documents) -> Space:
    return Space("tfidf", tfidf(documents.counts, rarity(documents.counts, documents.weights)))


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
