"""What the commands share: reading a corpus, and handing a project over."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from textswarm.cli.terminal import Terminal
from textswarm.progress import Progress

if TYPE_CHECKING:
    from textswarm.project import Project
    from textswarm.reading import Corpus

SUFFIXES = (".csv", ".xlsx", ".html", ".textswarm")


def read_corpus(files: list[str], terminal: Terminal, **options: Any) -> "Corpus":
    with terminal.progress("Reading"):
        from textswarm.reading import read

        return read(files, **options)


def hand_over(project: "Project", out: Path, terminal: Terminal, *, confidential: bool) -> None:
    """The file is written before the summary is printed, so a closed pipe cannot cost the result."""
    with terminal.progress("Writing") as progress:
        warnings = (
            _report(project, out, confidential, progress)
            if out.suffix.lower() == ".html"
            else project.save(out)
        )
    terminal.themes(project.names, project.rows.sizes, project.base.size)
    several = " A row can have several themes." if project.selection.several_per_row else ""
    terminal.say(f"Shares are of {project.base}.{several}")
    terminal.account(project.accounting())
    terminal.wrote(out, warnings)


def _report(project: "Project", out: Path, confidential: bool, progress: Progress) -> tuple[str, ...]:
    from textswarm.report import html_report
    from textswarm.writing import write_atomically

    written = html_report(project, confidential=confidential, progress=progress)
    write_atomically(out, written.data)
    return written.warnings
