"""The Cluster page's run, as a worker does it."""

import hashlib
import time
from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from textswarm.analysis.analysis import Analysis
from textswarm.analysis.running import AnalysisOptions, Step, run_analysis
from textswarm.clustering.request import Request
from textswarm.clustering.workbench import Workbench
from textswarm.core.arrays import Floats
from textswarm.core.progress import Progress, Stopped
from textswarm.insight import layout
from textswarm.spaces.encoder import ModelUnavailable
from textswarm.tables.reading import Corpus


class Outcome(NamedTuple):
    analysis: Analysis
    preview: Floats
    map_key: object  # equal for two runs whose UMAP would be the same
    notice: str
    seconds: float


def cluster(corpus: Corpus, options: AnalysisOptions, progress: Progress) -> Generator[Step, None, Outcome]:
    began = time.monotonic()
    request, notice = options.request, ""
    if request.space == "meaning":
        request, notice = _with_a_working_space(
            _workbench(options.selection.apply(corpus, request.text).texts), request, progress
        )
    analysis = yield from run_analysis(corpus, replace(options, request=request), progress, _workbench)
    with suppress(Stopped):  # Too late to save any time.
        progress("Drawing a first map", 1)
    map_key = hashlib.sha256(analysis.run.vectors.tobytes()).hexdigest(), request.seed
    return Outcome(analysis, layout.preview(analysis.run), map_key, notice, time.monotonic() - began)


def _workbench(texts: list[str]) -> Workbench:
    return _kept_workbench(tuple(texts))


_kept_workbench = lru_cache(maxsize=2)(Workbench)


def _with_a_working_space(workbench: Workbench, request: Request, progress: Progress) -> tuple[Request, str]:
    if request.space == "meaning":
        try:
            workbench.space(request, progress)
        except ModelUnavailable as error:
            return replace(request, space="words"), f"These texts were compared by their words. {error}"
    return request, ""
