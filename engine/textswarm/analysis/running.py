"""From a corpus and options to an analysis. The API, the command line and the dashboard all come here."""

import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from textswarm.analysis.analysis import Analysis
from textswarm.clustering.request import Request
from textswarm.clustering.result import Result
from textswarm.clustering.run import Run
from textswarm.clustering.workbench import Workbench
from textswarm.core.progress import Progress, Stopped, silent
from textswarm.tables.reading import Corpus
from textswarm.text.selection import Selection
from textswarm.themes.codebook import Codebook, Theme
from textswarm.themes.coding import Coding
from textswarm.themes.edits import State

STEP_SECONDS = 0.05  # A quick method makes thousands of cycles a second: far more than a chart can show.


@dataclass(frozen=True)
class AnalysisOptions:
    selection: Selection
    request: Request

    @classmethod
    def checked(cls, *, where: Any = (), split: Any = False, stack: Any = (), **settings: Any) -> Self:
        return cls(Selection.checked(where=where, split=split, stack=stack), Request.checked(**settings))


class Step(NamedTuple):
    """Where a search is, for a live curve."""

    cycle: int
    cycles: int
    best: float | None
    mean: float | None
    clock: float


def run_analysis(
    corpus: Corpus,
    options: AnalysisOptions,
    progress: Progress = silent,
    workbench_for: Callable[[list[str]], Workbench] = Workbench,
) -> Generator[Step, None, Analysis]:
    """Yields the search's steps and returns the analysis. After `Stopped`, that is the best so far."""
    answers = options.selection.apply(corpus)
    result = yield from _search(Run(workbench_for(answers.texts), options.request, progress))
    return Analysis(corpus, options.selection, answers, result, *state_of(result))


def finished(steps: Generator[Step, None, Analysis]) -> Analysis:
    """For a caller who does not watch."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def state_of(result: Result) -> State:
    themes = (Theme(cluster, name) for cluster, name in sorted(result.names.items()))
    return State(Codebook(tuple(themes)), Coding.partition(result.doc_labels))


def _search(run: Run) -> Generator[Step, None, Result]:
    due = 0.0
    try:
        for snapshot in run.snapshots():
            if (now := time.monotonic()) >= due or snapshot.cycle == snapshot.cycles:
                due = now + STEP_SECONDS
                yield Step(snapshot.cycle, snapshot.cycles, snapshot.best, snapshot.mean, now)
    except Stopped:
        if run.latest is None:
            raise
    return run.result()
