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
    where: options.Where = None,
    stack: options.Stack = None,
    workers: options.Workers = options.ALL_CORES,
    scheduler: options.Scheduler = None,
    confidential: options.Confidential = False,
    quiet: options.Quiet = False,
    **more: Any,
) -> None:
    """Give new texts the themes of a saved project, with its corrections."""
    from textswarm.analysis.labelling import mismatches, sheet_like
    from textswarm.project import open_project
    from textswarm.tables.reading import Limits

    reading, _ = options.split(more)
    options.check_out(out, SUFFIXES, [project, *files], confidential=confidential)
    saved = open_project(project, max_unpacked_mb=reading.get("max_unpacked_mb", Limits.max_unpacked_mb))

    terminal = Terminal(quiet=quiet)
    corpus = read_corpus(files, terminal, text_column=text_column, **reading)
    if reading.get("sheet") is None and (sheet := sheet_like(saved.corpus, corpus)):
        corpus = read_corpus(files, terminal, text_column=text_column, **reading | {"sheet": sheet})
    if text_column is None:
        corpus = corpus.with_text_like(saved.corpus)
    terminal.describe(corpus)
    with terminal.progress("Labelling") as progress:
        choices: dict[str, Any] = {
            "where": where or (),
            "stack": stack,
            "workers": workers,
            "scheduler": scheduler,
        }
        labelled = saved.label(corpus, **choices, progress=progress)
        warnings = save(labelled, out, progress, confidential=confidential)
    summarise(labelled, terminal)
    terminal.warn(mismatches(saved.analysis, corpus, labelled.selection))
    terminal.wrote(out, warnings)
