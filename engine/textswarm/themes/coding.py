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

    @property
    def word(self) -> str:
        return self.name.lower() if self else ""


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
        """From mentions in any order. Several of one theme in one document become one: the strongest."""
        given = zip((doc, theme, strength, start, end, tone), MENTION_TYPES.values(), strict=True)
        columns = [np.broadcast_to(np.asarray(column, kind), np.shape(doc)) for column, kind in given]
        docs, themes, strengths, *_, tones = columns
        order = np.lexsort((themes, -strengths, docs))
        _, firsts, pair = np.unique(_pairs(docs, themes)[order], return_index=True, return_inverse=True)
        kept = order[np.sort(firsts)]
        tones = tones_together(tones[order], pair, len(firsts))[np.argsort(firsts)]
        statuses = np.broadcast_to(status, n_docs).astype(np.int8)
        return cls(statuses, *(column[kept] for column in columns[:-1]), tone=tones)  # type: ignore[misc]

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

    def main_at_top(self, codebook: Codebook) -> Ints:
        """Each document's strongest theme or, where that has a parent, the parent."""
        tops = np.full(max(codebook.ids, default=0) + 2, -1)
        tops[codebook.ids] = [theme.top for theme in codebook]
        return tops[self.main]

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
        """With a mention of each mentioned theme's parent too."""
        parent_of = np.full(max(codebook.ids, default=0) + 1, -1)
        parent_of[codebook.ids] = [-1 if theme.parent is None else theme.parent for theme in codebook]
        children = self.only(parent_of[self.theme] >= 0)
        if not len(children.doc):
            return self
        return Coding.joined([self, replace(children, theme=parent_of[children.theme])], self.status)

    def copied(self, docs: Ints, to: Ints, n_docs: int) -> "Coding":
        """A coding of `n_docs` other texts, in which `to[i]` has the status and the mentions of `docs[i]`."""
        starts = np.searchsorted(self.doc, np.arange(len(self) + 1))
        counts = np.diff(starts)[docs]
        mentions = np.repeat(starts[docs] - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        status = np.zeros(n_docs, np.int8)
        status[to] = self.status[docs]
        return Coding.joined([replace(self.only(mentions), doc=np.repeat(to, counts))], status)

    def updated(self, docs: Ints, other: "Coding") -> "Coding":
        """With `docs` as they are in `other`."""
        chosen = np.zeros(len(self), bool)
        chosen[docs] = True
        parts = [self.only(~chosen[self.doc]), other.only(chosen[other.doc])]
        return Coding.joined(parts, np.where(chosen, other.status, self.status))

    def among(self, other: "Coding") -> Mask:
        """Which of these mentions `other` has too."""
        return np.isin(_pairs(self.doc, self.theme), _pairs(other.doc, other.theme))

    def differences(self, other: "Coding") -> Ints:
        """The documents whose status, themes or main theme are not the same in `other`."""
        pairs = np.setxor1d(_pairs(self.doc, self.theme), _pairs(other.doc, other.theme), assume_unique=True)
        return np.union1d(
            pairs >> 32, np.flatnonzero((self.status != other.status) | (self.main != other.main))
        )


def tones_together(tones: Ints, groups: Ints, n_groups: int) -> Ints:
    """The tone of each group. One that holds both praise and blame is mixed."""
    praise, blame, neutral = (
        np.bincount(groups, np.isin(tones, kinds), n_groups) > 0
        for kinds in ((Tone.POSITIVE, Tone.MIXED), (Tone.NEGATIVE, Tone.MIXED), Tone.NEUTRAL)
    )
    found = [Tone.MIXED, Tone.POSITIVE, Tone.NEGATIVE, Tone.NEUTRAL]
    return np.select([praise & blame, praise, blame, neutral], found, Tone.UNKNOWN).astype(np.int8)


def _pairs(docs: Ints, themes: Ints) -> Ints:
    return docs.astype(np.int64) << 32 | themes
