"""A project's clusters, edits included, for texts that came later."""

from dataclasses import replace

import numpy as np

from textswarm.assign import Assignment, assign
from textswarm.errors import TextswarmError
from textswarm.parallel import ALL_CORES, parallel_map
from textswarm.progress import Progress, silent
from textswarm.project.rows import LabelledRows
from textswarm.project.selection import Selection
from textswarm.reading import Corpus
from textswarm.result import Result

FITS_NONE = "fits no cluster: this is only the nearest"
CHUNK = 50_000  # distinct texts for one worker at a time


def label_rows(
    result: Result,
    selection: Selection,
    corpus: Corpus,
    *,
    workers: int = ALL_CORES,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> LabelledRows:
    """Answers are split and stacked as the project's were. Its filters were for the old rows only."""
    if not result.names:
        raise TextswarmError("This project has no cluster left: bring some texts back, or undo.")
    stack = tuple(column for column in selection.stack if column in corpus.table.columns)
    selection = replace(selection, filters=(), stack=stack)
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
