"""The user's corrections, kept as what each one changed, so that undo and redo never recompute anything."""

from dataclasses import dataclass, field

import numpy as np

from textswarm.core.arrays import Ints


@dataclass(frozen=True, eq=False)
class Coding:
    """Where each distinct text is, and what each cluster is called."""

    doc_labels: Ints
    names: dict[int, str]
    typed: frozenset[int] = frozenset()  # the clusters whose name the user gave
    other: int | None = None  # the cluster that collects the one-offs


@dataclass(frozen=True, eq=False)
class Edit:
    """Documents `docs` go to clusters `to`. The names are all of those in force afterwards."""

    description: str
    docs: Ints
    to: Ints
    names: dict[int, str]
    typed: frozenset[int]
    other: int | None

    @classmethod
    def between(cls, before: Coding, after: Coding, description: str) -> "Edit":
        docs = np.flatnonzero(before.doc_labels != after.doc_labels)
        return cls(description, docs, after.doc_labels[docs], after.names, after.typed, after.other)


@dataclass(eq=False)
class History:
    """The first `done` of `edits` are in force; the rest were undone and can be redone."""

    start: Coding
    edits: list[Edit] = field(default_factory=list)
    done: int = 0

    def coding(self) -> Coding:
        if not self.done:
            return self.start
        labels = np.array(self.start.doc_labels)
        for edit in self.edits[: self.done]:
            labels[edit.docs] = edit.to
        last = self.edits[self.done - 1]
        return Coding(labels, last.names, last.typed, last.other)

    def record(self, after: Coding, description: str) -> None:
        """Add an edit, unless it changes nothing."""
        before = self.coding()
        edit = Edit.between(before, after, description)
        if len(edit.docs) or (after.names, after.typed) != (before.names, before.typed):
            self.edits[self.done :] = [edit]
            self.done += 1

    def unused_number(self) -> int:
        """No cluster in force, merged away or emptied has had this number, nor therefore its colour."""
        states: list[Coding | Edit] = [self.start, *self.edits[: self.done]]
        return 1 + max((cluster for state in states for cluster in state.names), default=-1)
