"""Drawings that the dashboard, the report and a notebook share."""
