"""The user's corrections, kept as what each one changed, so that undo and redo never recompute anything."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from textswarm.core.arrays import Ints
from textswarm.tables.study import Study
from textswarm.themes.codebook import Codebook
from textswarm.themes.coding import Coding


class State(NamedTuple):
    codebook: Codebook
    coding: Coding


@dataclass(frozen=True, eq=False)
class Edit:
    description: str
    codebook: Codebook  # the whole of it, afterwards
    docs: Ints  # those that it changed
    coding: Coding  # of those documents alone, afterwards
    teaches: bool = False  # whether the other texts learnt from it
    study: Study | None = None  # where it changes how rows are counted, and nothing else

    @classmethod
    def of(cls, description: str, after: State, docs: Ints) -> "Edit":
        return cls(
            description, after.codebook, docs, after.coding.copied(docs, np.arange(len(docs)), len(docs))
        )


@dataclass(eq=False)
class History:
    """The first `done` of `edits` are in force; the rest were undone and can be redone."""

    start: State
    edits: list[Edit] = field(default_factory=list)
    done: int = 0
    study: Study = field(default_factory=Study)  # at the start
    past: tuple[str, ...] = ()  # what was done up to the latest wave, which `start` already holds
    past_corrections: int = 0

    @property
    def in_force(self) -> list[Edit]:
        return self.edits[: self.done]

    @property
    def corrections(self) -> int:
        """How many edits changed a theme or a text."""
        return self.past_corrections + sum(edit.study is None for edit in self.in_force)

    def latest_study(self) -> Study:
        return next((edit.study for edit in reversed(self.in_force) if edit.study), self.study)

    def state(self) -> State:
        """Each document is as the last edit that touched it left it."""
        if not self.done:
            return self.start
        in_force, first = self.in_force, self.start.coding
        last, status = np.full(len(first), -1), first.status.copy()
        for place, edit in enumerate(in_force):
            last[edit.docs], status[edit.docs] = place, edit.coding.status
        parts = [first.only(last[first.doc] < 0)]
        for place, edit in enumerate(in_force):
            docs = edit.docs[edit.coding.doc]
            parts.append(replace(edit.coding, doc=docs).only(last[docs] == place))
        return State(in_force[-1].codebook, Coding.joined(parts, status))

    def before_learning(self) -> Coding:
        """The coding as it was when a theme last came or went."""
        ids = [set(codebook.ids) for codebook in self._codebooks()]
        done = max((step for step in range(1, len(ids)) if ids[step] != ids[step - 1]), default=0)
        return replace(self, done=done).state().coding

    def record(self, after: State, description: str, teaches: bool = False) -> None:
        """Add an edit, unless it changes nothing."""
        before = self.state()
        docs = before.coding.differences(after.coding)
        if len(docs) or after.codebook != before.codebook:
            self._add(replace(Edit.of(description, after, docs), teaches=teaches))

    def record_study(self, study: Study, description: str) -> None:
        self._add(replace(Edit.of(description, self.state(), np.zeros(0, int)), study=study))

    def _add(self, edit: Edit) -> None:
        self.edits[self.done :] = [edit]
        self.done += 1

    def unused_id(self) -> int:
        """No theme in force, merged away or emptied has had this id, nor therefore its colour."""
        return 1 + max((theme.id for codebook in self._codebooks() for theme in codebook), default=-1)

    def _codebooks(self) -> list[Codebook]:
        return [self.start.codebook, *(edit.codebook for edit in self.in_force)]
