"""A project's clusters, edits included, for texts that came later."""

from dataclasses import dataclass, replace

import numpy as np

from textswarm.clustering.assigning import Assignment, assign
from textswarm.clustering.result import LazySpace, Result
from textswarm.core.errors import TextswarmError
from textswarm.core.parallel import ALL_CORES, parallel_map
from textswarm.core.progress import Progress, silent
from textswarm.project.rows import LabelledRows
from textswarm.tables.reading import Corpus
from textswarm.text import prepare_new
from textswarm.text.selection import Selection

FITS_NONE = "fits no cluster: this is only the nearest"
CHUNK = 50_000  # distinct texts for one worker at a time


@dataclass(frozen=True)
class Origin:
    """Marks a project whose clusters were found in other texts."""

    name: str  # of the file that they were found in
    misfits: list[int]  # the documents that fit none of them


def fitted_to(selection: Selection, corpus: Corpus) -> Selection:
    """New answers are split and stacked as the old ones were. The filters were for the old rows only."""
    stack = tuple(column for column in selection.stack if column in corpus.table.columns)
    return replace(selection, filters=(), stack=stack)


def label_rows(
    result: Result,
    selection: Selection,
    corpus: Corpus,
    *,
    workers: int = ALL_CORES,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> LabelledRows:
    if not result.names:
        raise TextswarmError("This project has no cluster left: bring some texts back, or undo.")
    selection = fitted_to(selection, corpus)
    answers = selection.apply(corpus)
    position: dict[str, int] = {}
    order = np.array([position.setdefault(text, len(position)) for text in answers.texts], dtype=np.int64)
    parts = _assign_in_chunks(result, list(position), workers, scheduler, progress)
    labels = np.concatenate([part.labels for part in parts])
    notes = [
        note or ("" if fits else FITS_NONE)
        for part in parts
        for note, fits in zip(part.notes, part.fits, strict=True)
    ]
    spread = [notes[place] for place in order]
    return LabelledRows(corpus.table, answers, labels[order], spread, result.names, selection.several_per_row)


def as_result(result: Result, rows: LabelledRows, progress: Progress) -> tuple[Result, list[int]]:
    """The rows that `result` labelled as a result of their own, and its documents that fit no cluster."""
    documents = prepare_new(rows.answers.texts, result.documents, need_words=result.request.needs_words)
    if not len(documents):
        raise TextswarmError("There is no text to label: choose a column that has words.")
    usable = documents.row_to_doc >= 0
    labels = np.empty(len(documents), dtype=np.int64)
    labels[documents.row_to_doc[usable]] = rows.labels[usable]
    names = {cluster: result.names[cluster] for cluster in np.unique(labels[labels >= 0]).tolist()}
    space = result.placing_space
    lazy_space = LazySpace(documents, replace(space, vectors=space.place(documents, progress)))
    misfits = np.unique(documents.row_to_doc[[note == FITS_NONE for note in rows.notes]])
    return Result(result.request, documents, labels, names, lazy_space), misfits.tolist()


def _assign_in_chunks(
    result: Result, texts: list[str], workers: int, scheduler: str | None, progress: Progress
) -> list[Assignment]:
    if len(texts) <= CHUNK and not scheduler:
        return [assign(result, texts, progress)]
    chunks = [texts[start : start + CHUNK] for start in range(0, len(texts), CHUNK)]
    _ = result.space  # fitted once here, rather than in every worker
    progress("Labelling", 0)
    parts = []
    for part in parallel_map(assign, result, chunks, workers=workers, scheduler=scheduler):
        parts.append(part)
        progress("Labelling", len(parts) / len(chunks))
    return parts
