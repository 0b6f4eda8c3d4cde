"""One HTML file that an analyst can send: it opens offline, prints, and runs no script."""

from textswarm.project.report.page import html_report

__all__ = ["html_report"]
