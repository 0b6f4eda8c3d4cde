"""Which texts have which themes. A partition into clusters is the case of one theme each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from textswarm.core.arrays import Floats, Ints, Mask, Sparse
from textswarm.themes.codebook import Codebook


class Tone(IntEnum):
    UNKNOWN = 0
    POSITIVE = 1
    NEGATIVE = 2
    MIXED = 3
    NEUTRAL = 4


class Status(IntEnum):
    """What the user has said of a text."""

    OPEN = 0
    CONFIRMED = 1  # its themes are the user's own answer, and learning never changes them
    SET_ASIDE = 2
    NON_ANSWER = 3  # set aside, and left out of the base of every share too


MENTION_TYPES = {
    "doc": np.int32,
    "theme": np.int32,
    "strength": np.float32,
    "start": np.int32,
    "end": np.int32,
    "tone": np.int8,
}


@dataclass(frozen=True, eq=False)
class Coding:
    """A table of mentions, by document and then by falling strength. Make one with `of` or `partition`.

    A mention of a child counts for its parent too, and needs no second mention for that.
    """

    status: Ints  # of each document
    doc: Ints
    theme: Ints  # an id of the codebook
    strength: Floats  # from 0 to 1
    start: Ints  # of the evidence, in the document's text. Where `end` is 0, the whole text is the evidence
    end: Ints
    tone: Ints

    @classmethod
    def of(
        cls,
        n_docs: int,
        doc: ArrayLike,
        theme: ArrayLike,
        strength: ArrayLike = 1,
        start: ArrayLike = 0,
        end: ArrayLike = 0,
        tone: ArrayLike = Tone.UNKNOWN,
        status: ArrayLike = Status.OPEN,
    ) -> "Coding":
        """From mentions in any order. Of several for one document and theme, the strongest is kept."""
        given = zip((doc, theme, strength, start, end, tone), MENTION_TYPES.values(), strict=True)
        columns = [np.broadcast_to(np.asarray(column, kind), np.shape(doc)) for column, kind in given]
        docs, themes, strengths = columns[:3]
        order = np.lexsort((themes, -strengths, docs))
        _, firsts = np.unique(docs[order].astype(np.int64) << 32 | themes[order], return_index=True)
        kept = order[np.sort(firsts)]
        return cls(np.broadcast_to(status, n_docs).astype(np.int8), *(column[kept] for column in columns))

    @classmethod
    def partition(cls, labels: Ints) -> "Coding":
        """A document labelled -1 has no theme."""
        placed = np.flatnonzero(labels >= 0)
        return cls.of(len(labels), placed, labels[placed])

    @classmethod
    def joined(cls, parts: Sequence["Coding"], status: Ints) -> "Coding":
        """The mentions of all `parts`."""
        columns = {name: np.concatenate([getattr(part, name) for part in parts]) for name in MENTION_TYPES}
        return cls.of(len(status), **columns, status=status)

    def __len__(self) -> int:
        return len(self.status)

    @property
    def confirmed(self) -> Mask:
        return self.status == Status.CONFIRMED

    @property
    def aside(self) -> Mask:
        return self.status >= Status.SET_ASIDE

    @cached_property
    def main(self) -> Ints:
        """Each document's strongest theme, or -1."""
        main = np.full(len(self), -1)
        docs, firsts = np.unique(self.doc, return_index=True)
        main[docs] = self.theme[firsts]
        return main

    def mentions_of(self, doc: int) -> range:
        return range(*np.searchsorted(self.doc, [doc, doc + 1]))

    def themes_of(self, doc: int) -> list[int]:
        return self.theme[self.mentions_of(doc)].tolist()

    def answers(self) -> dict[int, frozenset[int]]:
        """The themes of each confirmed document."""
        return {doc: frozenset(self.themes_of(doc)) for doc in np.flatnonzero(self.confirmed).tolist()}

    def only(self, mentions: Mask | Ints) -> "Coding":
        return replace(self, **{name: getattr(self, name)[mentions] for name in MENTION_TYPES})

    def strengths(self, codebook: Codebook) -> Sparse:
        """Documents by themes, in the codebook's order. A parent is as strong as its strongest child."""
        whole = self.with_parents(codebook)
        ids = np.array(codebook.ids, np.int64)
        columns = np.argsort(ids)[np.searchsorted(np.sort(ids), whole.theme)]
        strengths = np.maximum(whole.strength, np.float32(1e-6))
        return sparse.csr_array((strengths, (whole.doc, columns)), shape=(len(self), len(codebook)))

    def with_parents(self, codebook: Codebook) -> "Coding":
        """With a mention of each mentioned theme's parent, whose tone is that of its children together."""
        parent_of = np.full(max(codebook.ids, default=0) + 1, -1)
        parent_of[codebook.ids] = [-1 if theme.parent is None else theme.parent for theme in codebook]
        children = self.only(parent_of[self.theme] >= 0)
        if not len(children.doc):
            return self
        return self.merged_with(replace(children, theme=parent_of[children.theme]))

    def merged_with(self, other: "Coding") -> "Coding":
        """The mentions of both. Where a document praises a theme and also faults it, the tone is mixed."""
        whole = Coding.joined([self, other], self.status)
        keys = [part.doc.astype(np.int64) << 32 | part.theme for part in (self, other, whole)]
        said, tones = np.concatenate(keys[:2]), np.concatenate([self.tone, other.tone])
        praise, blame = (
            np.isin(keys[2], said[np.isin(tones, (side, Tone.MIXED))])
            for side in (Tone.POSITIVE, Tone.NEGATIVE)
        )
        tone = np.select(
            [praise & blame, praise, blame], [Tone.MIXED, Tone.POSITIVE, Tone.NEGATIVE], whole.tone
        )
        return replace(whole, tone=tone.astype(np.int8))
