"""What a new worker does first. The server only names these, so it need not import what they use."""

from textswarm.progress import Progress


def engine(progress: Progress) -> None:
    progress("Getting ready", 0)
    from textswarm.warming import warm_engine

    warm_engine(progress)


def umap(progress: Progress) -> None:
    from textswarm.warming import warm_map

    warm_map(progress)
