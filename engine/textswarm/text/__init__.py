"""Texts become counts of terms, and every row is accounted for."""

from textswarm.text.documents import Documents
from textswarm.text.languages import LANGUAGES
from textswarm.text.messages import left_out_parts
from textswarm.text.options import PRETOKENIZED, STEM, WHOLE_TEXTS, TextOptions
from textswarm.text.preparation import prepare, prepare_new
from textswarm.text.privacy import NAMES_NOT_FOUND, masked, masked_offsets
from textswarm.text.selection import Selection
from textswarm.text.triage import EMPTY, REASONS, cell_text
from textswarm.text.vocabulary import Vocabulary

__all__ = [
    "EMPTY",
    "LANGUAGES",
    "NAMES_NOT_FOUND",
    "PRETOKENIZED",
    "REASONS",
    "STEM",
    "WHOLE_TEXTS",
    "Documents",
    "Selection",
    "TextOptions",
    "Vocabulary",
    "cell_text",
    "left_out_parts",
    "masked",
    "masked_offsets",
    "prepare",
    "prepare_new",
]
