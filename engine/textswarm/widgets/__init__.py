"""Drawings that the dashboard, the report and a notebook share."""

from textswarm.widgets.colours import colour

__all__ = ["colour"]
