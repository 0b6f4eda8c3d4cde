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
MOST_CLUSTERS, MOST_CODED_THEMES = 30, 60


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
    tones = [tone for tone in ("positive", "negative") if tone in rows.theme_tones]
    themes = [
        (
            str(theme.id),
            "  " * (theme.parent is not None) + theme.name,
            f"{rows.sizes[theme.id]:,}",
            percent(base.share(rows.sizes[theme.id])),
            *(f"{rows.theme_tones[tone][theme.id]:,}" for tone in tones),
        )
        for theme in project.findings.ranking()
    ]
    most = MOST_CODED_THEMES if project.analysis.is_coded else MOST_CLUSTERS
    if len(themes) > most:
        themes[most:] = [("", f"and {len(themes) - most:,} smaller")]
    number = "Number" if project.analysis.is_coded else "Cluster"
    terminal.table((number, "Theme", "Rows", "Share", *map(str.capitalize, tones)), themes, left=1)
    several = (
        " A row can have several themes, so they can add up to more than 100%."
        if project.analysis.several_per_row
        else ""
    )
    terminal.say(f"Shares are of {base}.{several}")
    account = ", ".join(f"{count:,} {reason}" for reason, count in rows.accounting().items())
    terminal.say(f"All {counted(len(rows.source), 'row')}: {account}.")
    terminal.warn(project.analysis.notices)
