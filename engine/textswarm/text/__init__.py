"""Texts become counts of terms, and every row is accounted for."""

from textswarm.text.documents import Documents
from textswarm.text.options import TextOptions
from textswarm.text.preparation import prepare, prepare_new
from textswarm.text.vocabulary import Vocabulary

__all__ = ["Documents", "TextOptions", "Vocabulary", "prepare", "prepare_new"]
