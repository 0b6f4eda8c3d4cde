"""`textswarm label`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from textswarm.cli import options
from textswarm.cli.results import read_corpus
from textswarm.cli.terminal import Terminal


def label(
    project: Annotated[str, Argument(metavar="PROJECT", help="A saved .textswarm project.")],
    files: options.Files,
    out: Annotated[Path, options.out("a table (.csv, .xlsx)")],
    text_column: options.TextColumn = None,
    workers: options.Workers = options.ALL_CORES,
    scheduler: options.Scheduler = None,
    quiet: options.Quiet = False,
    **more: Any,
) -> None:
    """Give new texts the themes of a saved project, with its corrections."""
    from textswarm.project import open_project
    from textswarm.project.labelling import FITS_NONE, label_rows
    from textswarm.reading import Limits
    from textswarm.writing import csv_bytes, workbook_bytes, write_atomically

    reading, _ = options.split(more)
    suffix = options.check_out(out, (".csv", ".xlsx"), [project, *files])
    saved = open_project(project, max_unpacked_mb=reading.get("max_unpacked_mb", Limits.max_unpacked_mb))

    terminal = Terminal(quiet=quiet)
    corpus = read_corpus(files, terminal, text_column=text_column, **reading)
    if text_column is None:
        corpus = corpus.with_text_like(saved.corpus)
    terminal.describe(corpus)
    with terminal.progress("Labelling") as progress:
        rows = label_rows(
            saved.current, saved.selection, corpus, workers=workers, scheduler=scheduler, progress=progress
        )
        written = csv_bytes(rows.table()) if suffix == ".csv" else workbook_bytes({"Rows": rows.table()})
        write_atomically(out, written.data)
    base = rows.base(saved.share_of)
    terminal.themes(rows.names, rows.sizes, base.size)
    terminal.say(f"Shares are of {base}.")
    terminal.account(rows.accounting())
    if misfits := int((rows.main["note"] == FITS_NONE).sum()):
        terminal.warn([f"Rows that fit no theme have the nearest, and a flag in cluster_note: {misfits:,}."])
    terminal.wrote(out, written.warnings)
