"""The Cluster page's run, as a worker does it."""

import hashlib
import time
from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from textswarm.clustering.request import Request
from textswarm.clustering.result import Result
from textswarm.clustering.run import Run
from textswarm.clustering.workbench import Workbench
from textswarm.core.arrays import Floats
from textswarm.core.progress import Progress
from textswarm.insight import layout
from textswarm.spaces.encoder import ModelUnavailable
from textswarm.tables.reading import Corpus
from textswarm.text.selection import Answers, Selection
from textswarm_dashboard.jobs.job import Stopped

STEP_SECONDS = 0.05  # A quick method makes thousands of cycles a second: far more than a chart can show.


class Step(NamedTuple):
    cycle: int
    cycles: int
    best: float | None
    mean: float | None
    clock: float


class Outcome(NamedTuple):
    answers: Answers
    result: Result
    preview: Floats
    map_key: object  # equal for two runs whose UMAP would be the same
    notice: str
    seconds: float


def cluster(
    corpus: Corpus, selection: Selection, request: Request, progress: Progress
) -> Generator[Step, None, Outcome]:
    began = time.monotonic()
    answers = selection.apply(corpus)
    workbench = _workbench(tuple(answers.texts))
    request, notice = _with_a_working_space(workbench, request, progress)
    run = Run(workbench, request, progress)
    try:
        yield from _steps(run)
    except Stopped:
        if run.latest is None:
            raise
    result = run.result()
    with suppress(Stopped):  # Too late to save any time.
        progress("Drawing a first map", 1)
    preview = layout.preview(result)
    map_key = hashlib.sha256(result.vectors.tobytes()).hexdigest(), request.seed
    return Outcome(answers, result, preview, map_key, notice, time.monotonic() - began)


@lru_cache(maxsize=2)
def _workbench(texts: tuple[str, ...]) -> Workbench:
    return Workbench(texts)


def _with_a_working_space(workbench: Workbench, request: Request, progress: Progress) -> tuple[Request, str]:
    if request.space == "meaning":
        try:
            workbench.space(request, progress)
        except ModelUnavailable as error:
            return replace(request, space="words"), f"These texts were compared by their words. {error}"
    return request, ""


def _steps(run: Run) -> Generator[Step, None, None]:
    due = 0.0
    for snapshot in run.snapshots():
        if (now := time.monotonic()) >= due or snapshot.cycle == snapshot.cycles:
            due = now + STEP_SECONDS
            yield Step(snapshot.cycle, snapshot.cycles, snapshot.best, snapshot.mean, now)
