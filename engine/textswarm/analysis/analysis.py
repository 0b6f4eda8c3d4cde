"""What one run made."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import pandas as pd

from textswarm.analysis.rows import CodedRows
from textswarm.clustering.result import Result
from textswarm.core.arrays import Ints
from textswarm.tables.reading import Corpus
from textswarm.text import Documents
from textswarm.text.selection import Answers, Selection
from textswarm.themes.codebook import Codebook
from textswarm.themes.coding import Coding
from textswarm.themes.edits import State


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """It never changes: `edited` gives another, with the codebook and the coding as corrected."""

    corpus: Corpus
    selection: Selection
    answers: Answers
    run: Result  # the settings, the documents and their space
    codebook: Codebook
    coding: Coding
    origin: str = ""  # the file that the themes were found in, if that was another
    tones: Ints | None = None  # of each document, where sentiment was asked for

    @property
    def documents(self) -> Documents:
        return self.run.documents

    @property
    def state(self) -> State:
        return State(self.codebook, self.coding)

    @property
    def several_per_row(self) -> bool:
        """Whether shares can add up to more than 100%."""
        return self.selection.several_per_row

    def edited(self, state: State) -> Self:
        return replace(self, codebook=state.codebook, coding=state.coding)

    @cached_property
    def rows(self) -> CodedRows:
        return CodedRows(self.corpus.table, self.answers, self.documents, *self.state, self.tones)

    @cached_property
    def partition(self) -> Result:
        """Each document in its main theme, for the measures that need a place for each: the map, the tree."""
        used = sorted(set(pd.unique(self.coding.main).tolist()) - {-1})
        return self.run.edited(self.coding.main, {theme: self.codebook[theme].name for theme in used})

    def table(self) -> pd.DataFrame:
        return self.rows.table(flags="cluster" if self.selection.several_per_row else "")
