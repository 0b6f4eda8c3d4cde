"""Pay ahead of time for what a first run would wait for: imports, compilation and the model's download."""

from itertools import islice

from textswarm.clustering.request import Request
from textswarm.clustering.result import Result
from textswarm.clustering.run import Run
from textswarm.clustering.workbench import Workbench
from textswarm.core.progress import Progress, silent
from textswarm.insight import layout
from textswarm.methods.catalogue import METHODS
from textswarm.spaces import encoder
from textswarm.tables.reading import read
from textswarm.tables.samples import DEFAULT_SAMPLE, SAMPLES
from textswarm.teaching.replay import replay
from textswarm.teaching.setup import SWARMS, Setup


def warm_up(progress: Progress = silent, fetch_model: bool = False) -> None:
    """Compile every method's kernels and UMAP. They stay on disk for all later processes."""
    warm_engine(progress)
    workbench = _sample()
    for done, method in enumerate(METHODS.values()):
        progress(f"Compiling {method.title}", done / len(METHODS))
        _begin(workbench, Request.checked(n_clusters=3, method=method.name))
    progress("Compiling the lessons", 1)
    for swarm in SWARMS:
        replay(DEFAULT_SAMPLE, Setup.checked(method=swarm).request())
    warm_map(progress)
    if fetch_model:
        encoder.fetch_model(progress)


def warm_engine(progress: Progress = silent) -> None:
    """Only what the default run needs."""
    progress("Getting ready (slow only the first time)", 0)
    layout.preview(_begin(_sample(), Request.checked()))


def warm_map(progress: Progress = silent) -> None:
    progress("Getting UMAP ready (slow only the first time)", 0)
    layout.warm_up()


def _begin(workbench: Workbench, request: Request) -> Result:
    run = Run(workbench, request)
    list(islice(run.snapshots(), 4))
    return run.result()


def _sample() -> Workbench:
    sample = SAMPLES[DEFAULT_SAMPLE]
    return Workbench(read(sample.path, text_column=sample.text_column).texts)
