"""`textswarm label`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from textswarm.cli import options
from textswarm.cli.results import KINDS, SUFFIXES, read_corpus, save, summarise
from textswarm.cli.terminal import Terminal
from textswarm.core.errors import SettingError


def label(
    project: Annotated[str, Argument(metavar="PROJECT", help="A saved .textswarm project.")],
    files: options.Files,
    out: Annotated[Path, options.out(KINDS)],
    text_column: options.TextColumn = None,
    wave: Annotated[
        str | None,
        Option(metavar="NAME", help="Add the file to the project as a wave, and show the changes."),
    ] = None,
    where: options.Where = None,
    stack: options.Stack = None,
    workers: options.Workers = options.ALL_CORES,
    scheduler: options.Scheduler = None,
    confidential: options.Confidential = False,
    mask: options.Mask = None,
    quiet: options.Quiet = False,
    **more: Any,
) -> None:
    """Give new texts the themes of a saved project, with its corrections."""
    from textswarm.analysis.labelling import mismatches, sheet_like
    from textswarm.project import open_project
    from textswarm.tables.reading import Limits

    reading, study = options.split(more)
    if wave is not None and (where or stack):
        raise SettingError(
            "A wave is read with the project's own filter and columns: leave out --where and --stack."
        )
    options.check_out(out, SUFFIXES, [project, *files], confidential=confidential, mask=mask)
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
        if wave is None:
            labelled = saved.label(corpus, **choices, progress=progress)
            notes = mismatches(saved.analysis, corpus, labelled.selection)
        else:
            labelled, notes = saved, mismatches(saved.analysis, corpus)
            saved.add_wave(corpus, wave, progress=progress)
        labelled.set_study(**study)
        warnings = save(labelled, out, progress, confidential=confidential, mask=mask)
    summarise(labelled, terminal)
    terminal.warn(notes)
    terminal.wrote(out, warnings)
