"""Themes, the codebook that lists them, the coding that gives them to texts, and their names."""

from textswarm.themes.codebook import LONGEST_NAME, Codebook, Theme
from textswarm.themes.codebook_files import codebook_from_text, read_codebook
from textswarm.themes.coding import Coding, Status, Tone
from textswarm.themes.edits import Edit, State

__all__ = [
    "LONGEST_NAME",
    "Codebook",
    "Coding",
    "Edit",
    "State",
    "Status",
    "Theme",
    "Tone",
    "codebook_from_text",
    "read_codebook",
]
