"""Finding a codebook: communities of words become themes, and their parts become sub-themes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np

from textswarm.coding.communities import communities, families
from textswarm.coding.passages import MOST_ENCODED, Passages
from textswarm.coding.scoring import HAS, passage_scores
from textswarm.coding.theme_words import ThemeWords, theme_words
from textswarm.core.arrays import Floats, Ints, Mask, one_thread, unit_rows, weighted_sample
from textswarm.core.errors import TextswarmError
from textswarm.themes.codebook import Codebook, Signature, Theme
from textswarm.themes.naming import Suggestion, Wording, choose_names, suggest_names

MOST_THEMES, MOST_AT_TOP, USUAL_AT_TOP = 50, 15, 12
THEMES_PER_ROOT = 1.1  # of the number of passages
TWINS = 0.8  # the cosine between two themes' passages from which they are one theme
LEAST_PASSAGES = 3  # of a sub-theme
N_WORDS = 8

Family = list[Ints]  # the words of each sub-theme, or of the one theme that has none


def discover(
    passages: Passages,
    *,
    n_themes: int | None = None,
    seed: int = 0,
    among: Mask | None = None,
    first_id: int = 0,
) -> Codebook:
    """`n_themes` counts both levels, and up to 15 are all at the top. Too few words give fewer themes.

    `among` marks the documents to read. The seed only draws the sample of a large corpus.
    """
    rows = np.arange(len(passages)) if among is None else np.flatnonzero(among[passages.owner])
    with one_thread():
        finder = _Finder(passages, theme_words(passages, _sample(passages, rows, seed)))
        if not len(finder.words):
            return Codebook()
        return Codebook(tuple(finder.themes(finder.families(n_themes), first_id)))


def split_theme(
    passages: Passages, theme: Theme, docs: Ints | Mask, parts: int, seed: int = 0, first_id: int = 0
) -> list[Theme]:
    """Up to `parts` themes for what `docs` say of this one, with its parent. None has its name."""
    rows = np.flatnonzero(np.isin(passages.owner, np.arange(len(passages.documents))[docs]))
    # Of a text with several subjects, only the passages about this theme count, where those are known.
    about = passage_scores(passages, Codebook((replace(theme, parent=None),)))[rows, 0] >= HAS
    rows = rows[about | ~np.isin(passages.owner[rows], passages.owner[rows[about]])]
    with one_thread():
        finder = _Finder(passages, theme_words(passages, _sample(passages, rows, seed)))
        found = finder.flat(parts) if len(finder.words) else []
        if len(found) < 2:
            raise TextswarmError(f"The texts of {theme.name!r} are too few or too alike to split.")
        return [replace(part, parent=theme.parent) for part in finder.themes(found, first_id, [theme.name])]


def _sample(passages: Passages, rows: Ints, seed: int) -> Ints:
    if passages.encoded[rows].sum() >= MOST_ENCODED / 10:
        rows = rows[passages.encoded[rows]]
    weights = passages.weights[passages.owner[rows]]
    return rows[weighted_sample(weights, MOST_ENCODED, np.random.default_rng(seed))]


@dataclass(frozen=True, eq=False)
class _Finder:
    passages: Passages
    words: ThemeWords

    @cached_property
    def row_weights(self) -> Ints:
        return self.passages.weights[self.passages.owner[self.words.rows]]

    def families(self, n_themes: int | None) -> list[Family]:
        if n_themes is not None and n_themes <= MOST_AT_TOP:
            return self.flat(n_themes)
        vectors, weights = self.words.vectors, self.words.weights
        if n_themes is not None:
            return families(vectors, weights, max(USUAL_AT_TOP, n_themes // 5), n_themes, lambda parts: True)
        n_all = min(MOST_THEMES, max(2, round(THEMES_PER_ROOT * np.sqrt(self.row_weights.sum()))))
        n_top = min(USUAL_AT_TOP, n_all, round(2 * np.sqrt(n_all)))
        return self._without_twins(families(vectors, weights, n_top, n_all, self._are_distinct))

    def flat(self, n_themes: int) -> list[Family]:
        return [[members] for members in communities(self.words.vectors, self.words.weights, n_themes)]

    def themes(self, found: list[Family], first_id: int, taken: Iterable[str] = ()) -> list[Theme]:
        """The family with the most passages first, and likewise within each."""
        found = [sorted(family, key=lambda part: -self._size(part)) for family in found]
        found.sort(key=lambda family: -self._size(np.concatenate(family)))
        ids, themes, members = count(first_id), [], []
        for family in found:
            parent = next(ids) if len(family) > 1 else None
            if parent is not None:
                members.append(np.concatenate(family))
                themes.append(Theme(parent, ""))
            members += family
            themes += [Theme(next(ids), "", parent, signatures=(self._signature(part),)) for part in family]
        parents = [None if theme.parent is None else theme.parent - first_id for theme in themes]
        names = choose_names(self._suggestions(members), parents, taken)
        return [
            replace(theme, name=name, words=self._typical_words(part))
            for theme, name, part in zip(themes, names, members, strict=True)
        ]

    def _strengths(self, members: Ints) -> Floats:
        """How near each word is to the heart of its community, the nearest being 1."""
        vectors = self.words.vectors[members]
        nearness = np.maximum(vectors @ (self.words.weights[members] @ vectors), 1e-9)
        return nearness / nearness.max()

    def _presence(self, members: Ints) -> Floats:
        """Of each passage: the strength of its strongest word of these, times the rows that it stands for."""
        held = self.words.holding[:, members] * self._strengths(members)
        return held.max(axis=1).toarray() * self.row_weights

    def _size(self, members: Ints) -> int:
        return int(self.row_weights[self._presence(members) > 0].sum())

    def _centre(self, members: Ints) -> Floats:
        """Of the community's passages or, from words alone, of its words."""
        if self.passages.vectors is None:
            return unit_rows(self.words.weights[None, members] @ self.words.vectors[members])[0]
        presence = self._presence(members)
        held = np.flatnonzero(presence)
        return unit_rows(presence[None, held] @ self.passages.vectors[self.words.rows[held]])[0]

    def _signature(self, members: Ints) -> Signature:
        terms = tuple(self.passages.terms[column] for column in self.words.columns[members])
        centre = () if self.passages.vectors is None else self._centre(members).round(4).tolist()
        return Signature(
            terms, tuple(self._strengths(members).astype(float).round(3).tolist()), tuple(centre)
        )

    def _typical_words(self, members: Ints) -> tuple[str, ...]:
        worth = self.words.weights[members] * self._strengths(members)
        columns = self.words.columns[members[np.argsort(-worth, kind="stable")[:N_WORDS]]]
        return tuple(self.passages.vocabulary.spellings[column] for column in columns)

    def _are_distinct(self, parts: list[Ints]) -> bool:
        centres = np.array([self._centre(part) for part in parts])
        return min(map(self._size, parts)) >= LEAST_PASSAGES and np.triu(centres @ centres.T, 1).max() < TWINS

    def _without_twins(self, found: list[Family]) -> list[Family]:
        """A theme joins an earlier one that has nearly the same passages, or would have the same name."""
        places = [(family, part) for family, parts in enumerate(found) for part in parts]
        places.sort(key=lambda place: -self.words.weights[place[1]].sum())
        names = [each[0].name for each in self._suggestions([part for _, part in places])]
        centres = np.array([self._centre(part) for _, part in places])
        are_twins = (centres @ centres.T >= TWINS) | np.equal.outer(names, names)
        kept: dict[int, Ints] = {}
        for at, (_, part) in enumerate(places):
            twin = next((earlier for earlier in kept if are_twins[at, earlier]), at)
            kept[twin] = np.concatenate([kept.get(twin, part[:0]), part])
        merged = [[kept[at] for at in kept if places[at][0] == family] for family in range(len(found))]
        return [family for family in merged if family]

    @cached_property
    def _wording(self) -> Wording:
        rows = self.words.rows
        texts = [self.passages.texts[row] for row in rows]
        counts = self.passages.holding[rows]
        return Wording(replace(self.passages.reader, texts=texts, weights=self.row_weights, counts=counts))

    def _suggestions(self, themes: list[Ints]) -> list[list[Suggestion]]:
        suggestions = []
        for members in themes:
            shares = np.zeros(len(self.passages.terms))
            shares[self.words.columns[members]] = self.words.weights[members] * self._strengths(members)
            suggestions.append(suggest_names(self._wording, self._presence(members), shares / shares.sum()))
        return suggestions
