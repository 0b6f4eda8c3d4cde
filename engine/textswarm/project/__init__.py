"""An analysis with the user's edits, and the file that it is saved in."""

from textswarm.project.project import Project, analyse, open_project

__all__ = ["Project", "analyse", "open_project"]
