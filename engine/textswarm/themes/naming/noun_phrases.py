"""Names in people's own words: a noun, or a phrase that ends in one and passes no judgement."""

import numpy as np

from textswarm.core.arrays import Floats
from textswarm.text.languages import script_of
from textswarm.text.pieces import words_in
from textswarm.text.stop_words import word_set
from textswarm.themes.naming.grammar import Grammar
from textswarm.themes.naming.namer import Suggestion, Wording
from textswarm.themes.naming.words import is_judgement, is_private, is_vague

CANDIDATES = 15  # of words, and again of phrases
IS_NOUN = 0.5
PHRASE_BONUS = 1.6  # a phrase says more than any of its words
LEAST_USES = 3
_LINKS = word_set("of for de du des del di da do van")
_MOST_AS_ADJECTIVE, _MOST_AS_VERB = 0.15, 0.35


def noun_phrases(wording: Wording, rows: Floats, shares: Floats) -> list[Suggestion]:
    return _nouns(wording, rows, shares) + _phrases(wording, rows, shares) + _compound(wording, rows, shares)


def _compound(wording: Wording, rows: Floats, shares: Floats) -> list[Suggestion]:
    """The main word with the particle that makes it a noun, as in "check-in"."""
    term = int(np.argmax(shares))
    written = wording.phrases.written(term, rows)
    return [Suggestion(written, float(shares[term]), frozenset([term]))] if "-" in written else []


def _nouns(wording: Wording, rows: Floats, shares: Floats) -> list[Suggestion]:
    """Each main word in the form that is most like a noun: "explanations" rather than "explained"."""
    grammar, words, spellings = (
        wording.grammar,
        wording.phrases.stream.words,
        wording.documents.vocabulary.spellings,
    )
    suggestions = []
    for term in np.argsort(-shares, kind="stable")[: min(CANDIDATES, np.count_nonzero(shares))].tolist():
        forms = np.flatnonzero(grammar.column == term)
        nouns = [form for form in forms if is_noun(words[form], grammar)]
        if nouns:
            best = max(nouns, key=lambda form: grammar.uses[form] * grammar.noun[form] * _plural(words[form]))
            share_as_noun = grammar.uses[nouns].sum() / grammar.uses[forms].sum()
            is_usual = words_in(spellings[term]) == [words[best]]
            only_opens_sentences = spellings[term].istitle() and not grammar.capitalised[best]
            written = spellings[term] if is_usual and not only_opens_sentences else words[best]
            worth = shares[term] * share_as_noun**0.7 * min(1, grammar.noun[best] + 0.25)
            suggestions.append(Suggestion(written, float(worth), frozenset([term])))
    return suggestions


def _phrases(wording: Wording, rows: Floats, shares: Floats) -> list[Suggestion]:
    phrases, n_terms = wording.phrases, len(shares)
    uses = rows @ phrases.holding
    # A phrase speaks for each of its words as far as it makes up that word's uses.
    per_use = np.append(shares / np.maximum(uses[:n_terms], 1e-9), 0)
    worth = per_use[phrases.longer].sum(axis=1) * uses[n_terms:]
    worth *= np.where(uses[n_terms:] >= LEAST_USES * 0.7, PHRASE_BONUS, 0)
    suggestions = []
    for run in np.argsort(-worth, kind="stable")[: min(CANDIDATES, np.count_nonzero(worth))].tolist():
        written = phrases.written(n_terms + run, rows)
        if _is_noun_phrase(written, wording):
            suggestions.append(
                Suggestion(written, float(worth[run]), frozenset(phrases.terms(n_terms + run)))
            )
    return suggestions


def _is_noun_phrase(written: str, wording: Wording) -> bool:
    grammar, words = wording.grammar, words_in(written)
    if is_private(written) or not 1 < len(set(words)) == len(words) <= 3:
        return False
    if script_of(written) == "CJK":
        return not any(map(is_judgement, words))
    if len(words) == 3 and words[1] in _LINKS:
        return is_noun(words[0], grammar) and is_noun(words[2], grammar)
    return is_noun(words[-1], grammar) and all(_is_neutral(word, grammar) for word in words[:-1])


def is_noun(word: str, grammar: Grammar) -> bool:
    at = grammar.numbers.get(word, 0)
    is_telling = grammar.column[at] >= 0 and not (is_vague(word) or is_judgement(word) or is_private(word))
    return bool(is_telling and grammar.noun[at] >= IS_NOUN)


def _is_neutral(word: str, grammar: Grammar) -> bool:
    """Whether it says what kind, as "mental" does, rather than how good, as "rude" does."""
    at = grammar.numbers.get(word, 0)
    if grammar.column[at] < 0 or is_vague(word) or is_judgement(word):
        return False
    is_graded = grammar.adjective[at] > _MOST_AS_ADJECTIVE and not word.endswith("ing")
    return not is_graded and grammar.verb[at] <= _MOST_AS_VERB


def _plural(word: str) -> float:
    """A heading reads better in the plural, where people use one."""
    return 3 if word.endswith("s") else 1
