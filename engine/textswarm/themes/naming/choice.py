"""From what the namers suggest to one name for each theme, no two alike."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, count

import numpy as np

from textswarm.core.arrays import Floats
from textswarm.text.pieces import words_in
from textswarm.themes.naming.headings import headings
from textswarm.themes.naming.namer import Namer, Suggestion, Wording
from textswarm.themes.naming.noun_phrases import noun_phrases

NAMERS: tuple[Namer, ...] = (noun_phrases, headings)
PAIRED = 5  # of the best suggestions, any two may be joined by "and"
PAIR_WORTH = 0.72  # of the sum of its halves, so the second must be worth 0.4 of the first
BARE_WORD_WORTH = 0.15
LONGEST_PAIR = 36  # characters
_AND = {"en": "and", "nl": "en", "de": "und", "fr": "et", "es": "y", "it": "e", "pt": "e", "ru": "и"}


def suggest_names(wording: Wording, rows: Floats, shares: Floats) -> list[Suggestion]:
    """At least one, the best first. The arguments are a `Namer`'s, and some term must have a share."""
    found = _ranked(suggestion for namer in NAMERS for suggestion in namer(wording, rows, shares))
    pairs = _pairs(found[:PAIRED], _AND.get(wording.documents.language, "&"))
    return _ranked([*found, *pairs, _bare_word(wording, shares)])


def choose_names(
    suggestions: Sequence[list[Suggestion]], parents: Sequence[int | None], taken: Iterable[str] = ()
) -> list[str]:
    """`parents` are places in the same list. A name goes to the theme that it speaks for most."""
    used = {_gist(name) for name in taken}
    names: dict[int, str] = {}
    offers = [(each, theme) for theme, own in enumerate(suggestions) for each in own]
    # A parent can go by two of its children's names, but a child has nothing to fall back on.
    for suggestion, theme in sorted(offers, key=lambda offer: (offer[1] in parents, -offer[0].worth)):
        if theme not in names and _gist(suggestion.name) not in used:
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


def _pairs(suggestions: list[Suggestion], conjunction: str) -> Iterator[Suggestion]:
    for first, second in combinations(suggestions, 2):
        name = f"{first.name} {conjunction} {second.name}"
        words = [word[:5] for word in name.lower().split()]
        if (
            first.terms.isdisjoint(second.terms)
            and len(set(words)) == len(words)
            and len(name) <= LONGEST_PAIR
        ):
            yield Suggestion(name, PAIR_WORTH * (first.worth + second.worth), first.terms | second.terms)


def _bare_word(wording: Wording, shares: Floats) -> Suggestion:
    """For a theme with no noun. The quotation marks say that the word was used, and not that it is true."""
    term = int(np.argmax(shares))
    quoted = f"“{wording.documents.vocabulary.spellings[term]}”"
    name = f"mentions of {quoted}" if wording.documents.language == "en" else quoted
    return Suggestion(name, BARE_WORD_WORTH * float(shares[term]), frozenset([term]))


def _gist(name: str) -> frozenset[str]:
    """The same for "Doctors and nurses" and "nurse and doctor"."""
    return frozenset(word.removesuffix("s") for word in words_in(name) if word != "the")
