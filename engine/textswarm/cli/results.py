"""What the commands share: reading a corpus, and handing a project over."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from textswarm.cli.terminal import Terminal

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
        warnings = project.save(out)
    terminal.themes(project.names, project.rows.sizes, project.base.size)
    several = " A row can have several themes." if project.selection.several_per_row else ""
    terminal.say(f"Shares are of {project.base}.{several}")
    terminal.account(project.accounting())
    terminal.wrote(out, warnings)
