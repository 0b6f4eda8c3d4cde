"""Pay ahead of time for what a first run would wait for: imports, compilation and the model's download."""

from textswarm.catalogue import DEFAULT_METHOD, METHODS
from textswarm.insight import layout
from textswarm.progress import Progress, silent
from textswarm.reading import read
from textswarm.request import Request
from textswarm.run import Run
from textswarm.samples import DEFAULT_SAMPLE, SAMPLES
from textswarm.spaces import encoder
from textswarm.workbench import Workbench


def warm_up(progress: Progress = silent, fetch_model: bool = False) -> None:
    """Compile every method's kernels and UMAP. They stay on disk for all later processes."""
    workbench = _sample()
    for done, method in enumerate(METHODS.values()):
        progress(f"Compiling {method.title}", done / len(METHODS))
        Run(workbench, Request.checked(n_clusters=3, method=method.name)).finish()
    warm_map(progress)
    if fetch_model:
        encoder.fetch_model(progress)


def warm_engine(progress: Progress = silent) -> None:
    """Only what the default run needs."""
    progress("Getting ready (slow only the first time)", 0)
    layout.preview(Run(_sample(), Request.checked(method=DEFAULT_METHOD, cycles=2)).finish())


def warm_map(progress: Progress = silent) -> None:
    progress("Getting UMAP ready (a minute or two, the first time)", 0)
    layout.warm_up()


def _sample() -> Workbench:
    sample = SAMPLES[DEFAULT_SAMPLE]
    return Workbench(read(sample.path, text_column=sample.text_column).texts)
