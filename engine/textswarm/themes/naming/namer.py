"""What a namer is given, and what it gives back."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from textswarm.core.arrays import Floats
from textswarm.text import Documents
from textswarm.themes.naming.grammar import Grammar
from textswarm.themes.naming.phrases import Phrases


@dataclass(frozen=True, eq=False)
class Wording:
    """The texts that names are drawn from, read once for all themes."""

    documents: Documents

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases.of(self.documents, np.arange(len(self.documents)))

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar.of(self.phrases.stream, self.phrases.column_at, self.documents.language)


@dataclass(frozen=True)
class Suggestion:
    name: str  # as it would stand within a sentence
    worth: float  # about the share of the theme that it speaks for
    terms: frozenset[int]  # the theme's words that it speaks for
    halves: tuple[str, ...] = ()  # of a name that joins two others with "and"


class Namer(Protocol):
    def __call__(self, wording: Wording, rows: Floats, shares: Floats) -> list[Suggestion]:
        """Names for one theme. `rows` is each text's weight in it, and `shares` each term's, adding to 1."""
