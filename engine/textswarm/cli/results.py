"""What the commands share: reading a corpus, saving a project and summing it up."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from textswarm.cli.terminal import Terminal
from textswarm.core.progress import Progress

if TYPE_CHECKING:
    from textswarm.project import Project
    from textswarm.project.rows import LabelledRows
    from textswarm.tables.reading import Corpus

SUFFIXES = (".csv", ".xlsx", ".html", ".textswarm")
KINDS = "a table (.csv, .xlsx), a report (.html) or a project (.textswarm)"
MOST_THEMES = 30


def read_corpus(files: list[str], terminal: Terminal, **options: Any) -> "Corpus":
    with terminal.progress("Reading"):
        from textswarm.tables.reading import read

        return read(files, **options)


def save(project: "Project", out: Path, progress: Progress, *, confidential: bool) -> tuple[str, ...]:
    """Returns the warnings."""
    progress("Writing", 0)
    if out.suffix.lower() != ".html":
        return project.save(out)
    from textswarm.core.disk import write_atomically
    from textswarm.project.report import html_report

    data, warnings = html_report(project, confidential=confidential, progress=progress)
    write_atomically(out, data)
    return warnings


def summarise(rows: "LabelledRows", share_of: str, terminal: Terminal) -> None:
    """The largest themes, and an account of every row."""
    from textswarm.project.labelling import FITS_NONE

    base, sizes = rows.base(share_of), rows.sizes
    largest = sorted(sizes, key=lambda cluster: -sizes[cluster])
    themes = [(str(c), rows.names[c], f"{sizes[c]:,}", f"{base.share(sizes[c]):.0%}") for c in largest]
    if len(themes) > MOST_THEMES:
        themes[MOST_THEMES:] = [("", f"and {len(themes) - MOST_THEMES:,} smaller", "", "")]
    terminal.table(("Cluster", "Theme", "Rows", "Share"), themes, left=1)
    terminal.say(
        f"Shares are of {base}." + (" A row can have several themes." if rows.several_per_row else "")
    )
    account = ", ".join(f"{count:,} {reason}" for reason, count in rows.accounting().items())
    terminal.say(f"All {len(rows.source):,} rows: {account}.")
    if misfits := int((rows.main["note"] == FITS_NONE).sum()):
        terminal.warn([f"Rows that fit no theme have the nearest, and a flag in cluster_note: {misfits:,}."])
