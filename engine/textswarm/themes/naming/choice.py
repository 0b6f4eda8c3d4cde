"""From what the namers suggest to one name for each theme, no two alike."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np

from textswarm.core.arrays import Floats
from textswarm.text.pieces import words_in
from textswarm.themes.naming.headings import broad_headings, headings
from textswarm.themes.naming.namer import Namer, Suggestion, Wording
from textswarm.themes.naming.noun_phrases import noun_phrases

NAMERS: tuple[Namer, ...] = (noun_phrases, headings)
PARENTS_NAMERS: tuple[Namer, ...] = (*NAMERS, broad_headings)
PAIRED = 6  # of the best suggestions, any two may be joined by "and"
PAIR_WORTH = 0.64  # of the sum of its halves, so the second must be worth over half of the first
PARENTS_PAIR_WORTH = 0.72
SECOND_BEST = 0.7  # the share of its best name's worth that a child needs of another, if its parent took that
BORROWED_WORTH = 0.8  # of a child's name to its parent
BARE_WORD_WORTH = 0.3
LONGEST_PAIR = 34  # characters
_AND = {"en": "and", "nl": "en", "de": "und", "fr": "et", "es": "y", "it": "e", "pt": "e", "ru": "и"}
_IN_GENERAL = {
    "en": "in general",
    "nl": "algemeen",
    "de": "allgemein",
    "fr": "en général",
    "es": "en general",
    "it": "in generale",
    "pt": "em geral",
    "ru": "в целом",
}


def suggest_names(
    wording: Wording, rows: Floats, shares: Floats, is_parent: bool = False
) -> list[Suggestion]:
    """At least one, the best first. The arguments are a `Namer`'s, and some term must have a share."""
    namers, pair_worth = (PARENTS_NAMERS, PARENTS_PAIR_WORTH) if is_parent else (NAMERS, PAIR_WORTH)
    found = _ranked(suggestion for namer in namers for suggestion in namer(wording, rows, shares))
    return _ranked([*found, *_pairs(found[:PAIRED], wording, pair_worth), _bare_word(wording, shares)])


def choose_names(
    suggestions: Sequence[list[Suggestion]],
    parents: Sequence[int | None],
    language: str,
    taken: Iterable[str] = (),
) -> list[str]:
    """`parents` are places in the same list. They choose first, and then the name that is worth most."""
    used = {_gist(name) for name in taken}
    names: dict[int, str] = {}
    leaves = [theme for theme in range(len(parents)) if theme not in parents]
    weakest_first = sorted(leaves, key=lambda theme: (suggestions[theme][0].worth, -theme))
    favourite_of = {_gist(suggestions[theme][0].name): theme for theme in weakest_first}

    def give(name: str, theme: int) -> None:
        if theme not in names and _gist(name) not in used:
            names[theme] = name
            used.add(_gist(name))

    def may_take(name: str, theme: int) -> bool:
        """A parent may take a child's name, if that can go on as "Staff in general"."""
        owner = favourite_of.get(_gist(name), theme)
        can_share = language in _IN_GENERAL and _AND[language] not in name.split()
        return owner == theme or (parents[owner] == theme and can_share)

    def is_twin(half: str, theme: int) -> bool:
        """Beside "Staff", only its parent may be "Wards and staff"."""
        owner = favourite_of.get(_gist(half), theme)
        return _gist(half) in used or theme not in (owner, parents[owner])

    def worth(suggestion: Suggestion, theme: int) -> float:
        is_borrowed = favourite_of.get(_gist(suggestion.name), theme) != theme
        return suggestion.worth * (BORROWED_WORTH if is_borrowed else 1)

    def give_best(themes: Iterable[int]) -> None:
        offers = [(each, theme) for theme in themes for each in suggestions[theme]]
        for suggestion, theme in sorted(offers, key=lambda offer: -worth(*offer)):
            best, parent = suggestions[theme][0], parents[theme]
            is_parents = parent is not None and _gist(names.get(parent, "")) == _gist(best.name)
            if (
                is_parents
                and language in _IN_GENERAL
                and (suggestion.halves or suggestion.worth < SECOND_BEST * best.worth)
            ):
                give(f"{best.name} {_IN_GENERAL[language]}", theme)
            if may_take(suggestion.name, theme) and not any(
                is_twin(half, theme) for half in suggestion.halves
            ):
                give(suggestion.name, theme)

    give_best(theme for theme in range(len(parents)) if theme in parents)
    give_best(leaves)
    for theme, own in enumerate(suggestions):
        for number in range(1, len(used) + 3):
            give(own[0].name + f" ({number})" * (number > 1), theme)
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
        words = sorted(name.lower().split(), key=len)
        repeats = any(b.startswith(a[:5]) for a, b in combinations(words, 2) if a == b or len(a) > 2)
        reads_well = not repeats and len(name) <= LONGEST_PAIR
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
