"""What the commands share: reading a corpus, saving a project and summing it up."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from textswarm.cli.terminal import Terminal
from textswarm.core.progress import Progress
from textswarm.core.wording import counted, percent

if TYPE_CHECKING:
    from textswarm.project import Project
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
    from textswarm.project import html_report

    data, warnings = html_report(project, confidential=confidential, progress=progress)
    write_atomically(out, data)
    return warnings


def summarise(project: "Project", terminal: Terminal) -> None:
    """The largest themes, and an account of every row."""
    rows, base = project.rows, project.base
    themes = [
        (str(theme.id), theme.name, f"{rows.sizes[theme.id]:,}", percent(base.share(rows.sizes[theme.id])))
        for theme in project.findings.ranking()
    ]
    if len(themes) > MOST_THEMES:
        themes[MOST_THEMES:] = [("", f"and {len(themes) - MOST_THEMES:,} smaller", "", "")]
    terminal.table(("Cluster", "Theme", "Rows", "Share"), themes, left=1)
    several = " A row can have several themes." if project.analysis.several_per_row else ""
    terminal.say(f"Shares are of {base}.{several}")
    account = ", ".join(f"{count:,} {reason}" for reason, count in rows.accounting().items())
    terminal.say(f"All {counted(len(rows.source), 'row')}: {account}.")
