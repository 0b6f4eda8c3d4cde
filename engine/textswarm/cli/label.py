"""`textswarm label`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from textswarm.cli import options
from textswarm.cli.results import KINDS, SUFFIXES, read_corpus, save, summarise
from textswarm.cli.terminal import Terminal


def label(
    project: Annotated[str, Argument(metavar="PROJECT", help="A saved .textswarm project.")],
    files: options.Files,
    out: Annotated[Path, options.out(KINDS)],
    text_column: options.TextColumn = None,
    workers: options.Workers = options.ALL_CORES,
    scheduler: options.Scheduler = None,
    confidential: options.Confidential = False,
    quiet: options.Quiet = False,
    **more: Any,
) -> None:
    """Give new texts the themes of a saved project, with its corrections."""
    from textswarm.core.disk import write_atomically
    from textswarm.project import open_project
    from textswarm.project.labelling import label_rows
    from textswarm.tables.reading import Limits
    from textswarm.tables.writing import csv_bytes

    reading, _ = options.split(more)
    suffix = options.check_out(out, SUFFIXES, [project, *files], confidential=confidential)
    saved = open_project(project, max_unpacked_mb=reading.get("max_unpacked_mb", Limits.max_unpacked_mb))

    terminal = Terminal(quiet=quiet)
    corpus = read_corpus(files, terminal, text_column=text_column, **reading)
    if text_column is None:
        corpus = corpus.with_text_like(saved.corpus)
    terminal.describe(corpus)
    with terminal.progress("Labelling") as progress:
        work: dict[str, Any] = {"workers": workers, "scheduler": scheduler, "progress": progress}
        if suffix == ".csv":  # needs no vectors for quotes or a map, which halves the work on a large file
            rows = label_rows(saved.current, saved.selection, corpus, **work)
            data, warnings = csv_bytes(rows.table())
            write_atomically(out, data)
        else:
            labelled = saved.label(corpus, **work)
            rows, warnings = labelled.rows, save(labelled, out, progress, confidential=confidential)
    summarise(rows, saved.share_of, terminal)
    terminal.wrote(out, warnings)
