"""From what the namers suggest to one name for each theme, no two alike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, count

import numpy as np

from textswarm.core.arrays import Floats
from textswarm.text.pieces import words_in
from textswarm.themes.naming.headings import headings
from textswarm.themes.naming.namer import Namer, Suggestion, Wording
from textswarm.themes.naming.noun_phrases import noun_phrases

NAMERS: tuple[Namer, ...] = (noun_phrases, headings)
PAIRED = 5  # of the best suggestions, any two may be joined by "and"
PAIR_WORTH = 0.66  # of the sum of its halves, so the second must be worth half of the first
PARENTS_PAIR_WORTH = 0.85
GIVES_WAY_AT = 0.75  # a child leaves its best name to its parent if its next is worth this share of it
_QUOTE = "“"
BARE_WORD_WORTH = 0.35
LONGEST_PAIR = 36  # characters
_AND = {"en": "and", "nl": "en", "de": "und", "fr": "et", "es": "y", "it": "e", "pt": "e", "ru": "и"}


def suggest_names(wording: Wording, rows: Floats, shares: Floats) -> list[Suggestion]:
    """At least one, the best first. The arguments are a `Namer`'s, and some term must have a share."""
    found = _ranked(suggestion for namer in NAMERS for suggestion in namer(wording, rows, shares))
    return _ranked([*found, *_pairs(found[:PAIRED], wording, PAIR_WORTH), _bare_word(wording, shares)])


def as_parent(
    wording: Wording, own: list[Suggestion], children: list[tuple[list[Suggestion], float]]
) -> list[Suggestion]:
    """A name for the whole family, or else its main children's names joined. Each child has its weight."""
    total = sum(weight for _, weight in children)
    of_children = _ranked(
        replace(each, worth=each.worth * weight / total)
        for suggestions, weight in children
        for each in [each for each in suggestions if not each.halves][:3]
    )
    pairs = [
        pair
        for pair in _pairs(of_children, wording, PARENTS_PAIR_WORTH)
        if not any(
            pair.terms <= frozenset().union(*(each.terms for each in theirs)) for theirs, _ in children
        )
    ]
    return _ranked([*(each for each in own if not each.halves), *pairs])


def choose_names(
    suggestions: Sequence[list[Suggestion]], parents: Sequence[int | None], taken: Iterable[str] = ()
) -> list[str]:
    """`parents` are places in the same list. A name goes to the theme that it speaks for most."""
    used = {_gist(name) for name in taken}
    names: dict[int, str] = {}
    offers = [(each, theme) for theme, own in enumerate(suggestions) for each in own]
    favourite_of = {
        _gist(own[0].name): theme for theme, own in enumerate(suggestions) if theme not in parents
    }

    def is_free(suggestion: Suggestion, theme: int) -> bool:
        # "Wards and staff" would be a twin of "Staff", unless it is its parent.
        owners = [favourite_of.get(_gist(half), theme) for half in suggestion.halves]
        return _gist(suggestion.name) not in used and all(theme in (at, parents[at]) for at in owners)

    def is_needed_by_a_child(suggestion: Suggestion, theme: int) -> bool:
        child = favourite_of.get(_gist(suggestion.name), theme)
        others = [each.worth for each in suggestions[child][1:] if not each.halves]
        return child != theme and max(others, default=0) < GIVES_WAY_AT * suggestions[child][0].worth

    for suggestion, theme in sorted(offers, key=lambda offer: (offer[1] not in parents, -offer[0].worth)):
        if theme in names or (theme in parents and is_needed_by_a_child(suggestion, theme)):
            continue
        if is_free(suggestion, theme):
            names[theme] = suggestion.name
            used.add(_gist(suggestion.name))
    for theme, own in enumerate(suggestions):
        if theme not in names:
            numbered = (f"{own[0].name} ({number})" for number in count(2))
            names[theme] = next(name for name in numbered if _gist(name) not in used)
            used.add(_gist(names[theme]))
    return [capitalised(names[theme]) for theme in range(len(suggestions))]


def capitalised(name: str) -> str:
    """But "iPhone" keeps its own capitals."""
    return name[0].title() + name[1:] if name.split()[0].islower() else name


def _ranked(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    return sorted(suggestions, key=lambda suggestion: (-round(suggestion.worth, 6), suggestion.name))


def _pairs(suggestions: list[Suggestion], wording: Wording, worth: float) -> Iterator[Suggestion]:
    conjunction = _AND.get(wording.documents.language, "&")
    for first, second in combinations(suggestions, 2):
        name = f"{first.name} {conjunction} {second.name}"
        words = [word[:5] for word in name.lower().split()]
        reads_well = len(set(words)) == len(words) and len(name) <= LONGEST_PAIR and _QUOTE not in name
        if reads_well and first.terms.isdisjoint(second.terms):
            halves = first.name, second.name
            yield Suggestion(name, worth * (first.worth + second.worth), first.terms | second.terms, halves)


def _bare_word(wording: Wording, shares: Floats) -> Suggestion:
    """For a theme with no noun. The quotation marks say that the word was used, and not that it is true."""
    term = int(np.argmax(shares))
    quoted = f"“{wording.documents.vocabulary.spellings[term]}”"
    name = f"mentions of {quoted}" if wording.documents.language == "en" else quoted
    return Suggestion(name, BARE_WORD_WORTH * float(shares[term]), frozenset([term]))


def _gist(name: str) -> frozenset[str]:
    """The same for "Doctors and nurses" and "nurse and doctor"."""
    return frozenset(word.removesuffix("s") for word in words_in(name) if word != "the")
