"""A name for each cluster: a namer's, or else a few phrases that are common in it and rare in the others."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any

import numpy as np

from textswarm.core.arrays import Floats, Ints
from textswarm.text import Documents
from textswarm.text.languages import script_of
from textswarm.text.pieces import words_in
from textswarm.text.privacy import masked
from textswarm.themes.naming.choice import capitalised, suggest_names
from textswarm.themes.naming.grammar import shows_nouns
from textswarm.themes.naming.namer import Suggestion, Wording
from textswarm.themes.naming.noun_phrases import is_noun
from textswarm.themes.naming.phrases import Phrases, is_negation
from textswarm.themes.naming.words import VAGUE_WORTH, best_of, is_vague, telling_scores

MOST_READ = 6_000  # documents in all, shared between the clusters
LEAST_READ = 30  # of any one cluster
CANDIDATES = 60
MOST_PHRASES = 3
LONGEST = 44  # characters, beyond which no phrase is added
WORD_BONUS = 0.7  # for each further word of a phrase, since phrases read better than words
# The share of the first phrase's score that another must have, to join a name of one, two or more words.
WORTH_ADDING = (0.1, 0.3, 0.45)
# A phrase gives way to a longer one that makes up this share of its uses.
GROWS_AT, GROWS_VAGUER_AT = 0.4, 0.6
VAGUE_END_WORTH = 0.7
NAMED_TERMS = 12  # that the namers are shown
SPEAKS_FOR_A_CLUSTER = 0.4  # the worth that a suggestion needs
DISPUTED = 0.15  # the share of a word's uses that, if negated, bar it from a name
CHANCE_USES = 2  # so few texts share a word by accident


@dataclass(frozen=True)
class _Part:
    written: str
    terms: frozenset[int]
    score: float
    uses: float


def name_clusters(documents: Documents, doc_labels: Ints) -> dict[int, str]:
    """A name for each label of 0 or more, no two alike."""
    clusters, groups = np.unique(doc_labels, return_inverse=True)
    if not (clusters >= 0).any():
        return {}
    docs, rows = _sample(groups, documents.weights)
    texts = [documents.texts[doc] for doc in docs]
    wording = Wording(
        replace(documents, texts=texts, weights=documents.weights[docs], counts=documents.counts[docs])
    )
    scores = telling_scores(wording.phrases.holding, groups[docs], rows)
    term_scores = scores[:, : documents.counts.shape[1]]
    names: dict[int, str] = {}
    taken_terms: set[frozenset[int]] = set()
    for group in np.argsort(-np.bincount(groups, documents.weights), kind="stable"):
        if clusters[group] < 0:
            continue
        own_rows = np.where(groups[docs] == group, rows, 0)
        candidates = _parts(wording.phrases, *best_of(scores, group, CANDIDATES), own_rows)
        parts = _enough(candidates, taken_terms)
        taken_terms.add(_terms(parts))
        if parts:
            offers = _offers(wording, own_rows, parts, *best_of(term_scores, group, NAMED_TERMS))
        else:
            offers = [_opening(texts[own_rows.argmax()])]
        names[int(clusters[group])] = _unlike(offers, {other.casefold() for other in names.values()})
    return dict(sorted(names.items()))


def _offers(wording: Wording, rows: Floats, parts: list[_Part], terms: Ints, scores: Floats) -> list[str]:
    """The best first. One phrase is a name already; a list gives way to a suggestion that says as much."""
    fair = [part for part in parts if not _misleads(part, wording, rows)]
    listed = [_joined(fair)] if fair else []
    if (fair == parts[:1] == parts and " " in listed[0]) or (
        fair and not shows_nouns(wording.documents.language)
    ):
        return listed
    shares = np.zeros(wording.documents.counts.shape[1])
    shares[terms] = scores / scores.sum()
    suggestions = suggest_names(wording, rows, shares)

    def says_as_much(suggestion: Suggestion) -> bool:
        has = [bool(part.terms & suggestion.terms) for part in parts[:2]]
        if suggestion.halves:
            adds_little = len(suggestion.name.split()) <= len(_terms(parts[:2])) + 1
            return has == [True, True] and (adds_little or suggestion.worth >= SPEAKS_FOR_A_CLUSTER)
        return has[0] and suggestion.worth >= SPEAKS_FOR_A_CLUSTER

    good = [each for each in suggestions if says_as_much(each)][:1] or ([] if fair else suggestions)
    return [capitalised(each.name) for each in good] + listed


def _misleads(part: _Part, wording: Wording, rows: Floats) -> bool:
    """As "Friendly" does, where a part of the cluster says "not friendly"."""
    words = words_in(part.written)
    if any(map(is_negation, words)) or not words or is_noun(words[-1], wording.grammar):
        return False
    return any(wording.phrases.negated_share(term, rows) >= DISPUTED for term in part.terms)


def _sample(groups: Ints, weights: Ints) -> tuple[Ints, Floats]:
    """Documents at even steps through each group's rows, and how many rows each stands for."""
    sizes = np.bincount(groups)
    most = max(MOST_READ // len(sizes), LEAST_READ)
    docs, rows = [], []
    for members in np.split(np.argsort(groups, kind="stable"), np.cumsum(sizes)[:-1]):
        stands_for = weights[members].astype(float)
        if len(members) > most:
            step = stands_for.sum() / most
            picks = np.searchsorted(np.cumsum(stands_for), (np.arange(most) + 0.5) * step)
            stands_for = np.bincount(picks, minlength=len(members)) * step
        docs.append(members[stands_for > 0])
        rows.append(stands_for[stands_for > 0])
    return np.concatenate(docs), np.concatenate(rows)


def _parts(phrases: Phrases, candidates: Ints, scores: Floats, own_rows: Floats) -> Iterator[_Part]:
    """The best phrases in turn. None repeats a word, and one that speaks for other texts goes first."""
    terms = [phrases.terms(phrase) for phrase in candidates.tolist()]
    words = [[phrases.documents.vocabulary.spellings[term] for term in run] for run in terms]
    members = np.flatnonzero(own_rows)
    holding = phrases.holding[members][:, candidates].toarray()
    unnamed = own_rows[members] / own_rows[members].min()
    uses = unnamed @ holding
    scores = scores * np.array([_readability(run) for run in words]) * uses / (uses + CHANCE_USES)
    grows_at = np.array([GROWS_VAGUER_AT if _has_vague_end(run) else GROWS_AT for run in words])
    while scores.any():
        worth = scores * (0.5 + 0.5 * (unnamed @ holding) / uses)
        best = int(worth.argmax())
        is_usual = (scores > 0) & (uses >= grows_at * uses[best]) & _no_accident(uses, uses[best])
        longer = [other for other in np.flatnonzero(is_usual) if set(terms[other]) >= set(terms[best])]
        shown = max(longer, key=lambda other: (len(terms[other]), uses[other]), default=best)
        chosen = frozenset(terms[shown])
        written = phrases.written(int(candidates[shown]), own_rows)
        yield _Part(written, chosen, float(worth[best]), float(uses[best]))
        unnamed[holding[:, best] > 0] = 0
        scores = scores * [chosen.isdisjoint(run) for run in terms]


def _readability(words: list[str]) -> float:
    if len(set(words)) < len(words):
        return 0
    telling = sum(not is_vague(word) for word in words)
    if script_of(words[0]) == "CJK" and len(words) > 1:
        telling = min(len("".join(words)) // 2, 3)
    if not telling:
        return VAGUE_WORTH
    return (1 + WORD_BONUS * (telling - 1)) * (VAGUE_END_WORTH if _has_vague_end(words) else 1)


def _has_vague_end(words: list[str]) -> bool:
    return script_of(words[0]) != "CJK" and (is_vague(words[0]) or is_vague(words[-1]))


def _enough(candidates: Iterator[_Part], taken_terms: set[frozenset[int]]) -> list[_Part]:
    """As many parts as are worth reading, and more while another cluster has the very same words."""
    parts: list[_Part] = []
    for part in candidates:
        is_distinct = _terms(parts) not in taken_terms or len(parts) > MOST_PHRASES
        if parts and is_distinct and not _is_worth_adding(part, parts):
            break
        parts.append(part)
    return parts


def _is_worth_adding(part: _Part, parts: list[_Part]) -> bool:
    fits = len(parts) < MOST_PHRASES and len(_joined([*parts, part])) <= LONGEST
    least = WORTH_ADDING[min(len(_terms(parts)), len(WORTH_ADDING)) - 1] * parts[0].score
    return (
        fits and part.score >= least and _no_accident(part.uses, parts[0].uses) and not is_vague(part.written)
    )


def _no_accident(uses: Any, main_uses: float) -> Any:
    return (uses > CHANCE_USES) | (uses >= main_uses / 2)


def _terms(parts: list[_Part]) -> frozenset[int]:
    return frozenset().union(*(part.terms for part in parts))


def _joined(parts: list[_Part]) -> str:
    first = capitalised(parts[0].written)
    comma = {"CJK": "、", "ARABIC": "، "}.get(script_of(first), ", ")
    return comma.join([first, *(part.written for part in parts[1:])])


def _opening(text: str) -> str:
    """For a cluster whose texts have no words to go by."""
    line = " ".join(masked(text)[0][: 2 * LONGEST].split())
    return line if len(line) <= LONGEST else line[: LONGEST - 1] + "…"


def _unlike(offers: list[str], taken: set[str]) -> str:
    numbered = (f"{offers[0]} ({number})" for number in count(2))
    return next(name for name in chain(offers, numbered) if name.casefold() not in taken)
