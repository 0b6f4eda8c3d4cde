"""An analysis with the user's edits, and the file that it is saved in."""

from textswarm.project.api import analyse, code, html_report, open_project
from textswarm.project.editor import PARTS
from textswarm.project.project import Project

__all__ = ["PARTS", "Project", "analyse", "code", "html_report", "open_project"]
