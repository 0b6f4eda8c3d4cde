"""From clusters to a finished analysis: corrections, tables and the saved project."""

from textswarm.project.project import Project, analyse, open_project
from textswarm.project.selection import Filter, Selection

__all__ = ["Filter", "Project", "Selection", "analyse", "open_project"]
