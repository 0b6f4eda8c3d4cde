"""Which words are nouns, as far as the texts show it by the small words around them."""

import re
from dataclasses import dataclass

import numpy as np

from textswarm.core.arrays import Floats, Ints, Mask
from textswarm.text.stop_words import word_set
from textswarm.text.stream import Stream

# For each language, the words that come before a noun, before an adjective, and before a verb.
_BEFORE = {
    "en": (
        "the a an my our their his your no any some of for with in on about from at every each",
        "very so too really quite extremely pretty how was were is are am be been being felt feel always",
        "to i we they you he she it can could will would should not don't didn't doesn't can't who never",
    ),
    "nl": (
        "de het een mijn onze hun deze dit geen van met voor op in",
        "heel zeer erg te zo echt super was waren is zijn niet",
        "ik we wij ze zij je hij men",
    ),
    "de": (
        "der die das den dem des ein eine einen einem einer mein meine unser kein keine mit von im zum zur",
        "sehr zu so ganz wirklich war waren ist sind nicht",
        "ich wir sie er man es",
    ),
    "fr": (
        "le la les l' un une des du de d' mon ma mes notre au aux ce cette",
        "très trop si assez vraiment est sont était pas",
        "je j' nous ils il elle on vous ne n'",
    ),
    "es": (
        "el la los las un una del al de mi mis su sus con en",
        "muy tan demasiado bastante es son era fue está",
        "yo me se no nos que",
    ),
    "it": (
        "il lo la i gli le l' un una uno del della dei di con nel nella",
        "molto troppo così davvero è sono era",
        "io mi si non ci ho abbiamo che",
    ),
    "pt": (
        "o a os as um uma do da dos das de meu minha com no na",
        "muito tão bem bastante é são era foi está",
        "eu me se não que",
    ),
}
_AFTER_NOUN = word_set("is are was were has of zijn waren ist sind war est sont es son era è sono é são")
_NOUN_ENDINGS = ("tion", "sion", "ment", "ness", "ity", "ance", "ence", "ship", "ism", "ure", "ics", "ers")
_OTHER_ENDINGS = ("ly", "ful", "ous", "ive", "able", "ible", "less", "ical", "est", "ish", "ary")
_PAST = re.compile(r"..[^e]ed$")
_NO_NOUNS = word_set("""
    ate became gave took began bought broke broken brought built caught chose drove fell forgot heard held
    left lost met paid ran rang sat saw sent slept sold spent spoke spoken stood taught understood woke won
    worn written wrote bigger cheaper earlier faster higher larger later longer lower quicker
    shorter slower smaller
""")


@dataclass(frozen=True, eq=False)
class Grammar:
    """Of each distinct word of a stream."""

    numbers: dict[str, int]
    column: Ints  # its term, or -1
    uses: Floats
    noun: Floats  # how surely it is one, from 0 to 1
    adjective: Floats  # the share of its uses that are like "very clean" or "was rude"
    verb: Floats
    capitalised: Mask  # even within a sentence

    @classmethod
    def of(cls, stream: Stream, column_at: Ints, language: str) -> "Grammar":
        word_at, counted = stream.word_at, column_at >= 0
        joined = np.diff(stream.text_at, prepend=-1) == 0
        before, after = np.where(joined, np.roll(word_at, 1), 0), np.roll(np.where(joined, word_at, 0), -1)

        def among(words: frozenset[str]) -> Floats:
            return np.array([word in words for word in stream.words], float)

        def tally(votes: Floats) -> Floats:
            return np.bincount(word_at, votes * counted, len(stream.words)).astype(float)

        opens_noun, opens_adjective, opens_verb = (
            among(word_set(words))[before] for words in _BEFORE.get(language, ("", "", ""))
        )
        follows_word = joined & np.roll(counted, 1)
        is_last = ~np.roll(joined & counted, -1)
        # "the wait", "the long wait", "staff were"
        as_noun = is_last * (opens_noun + 0.5 * follows_word * np.roll(opens_noun, 1))
        nouns = tally(np.maximum(as_noun, among(_AFTER_NOUN)[after]))
        adjectives, verbs, uses = tally(opens_adjective), tally(opens_verb), tally(np.ones(len(word_at)))
        modifiers = tally(opens_noun * ~is_last)
        column = np.full(len(stream.words), -1)
        column[word_at] = column_at
        # A noun must show itself, in a language where it can.
        guess = np.full(len(stream.words), 0.45 if shows_nouns(language) else 0.5)
        if language == "en":
            is_past = np.array([word in _NO_NOUNS or bool(_PAST.search(word)) for word in stream.words], bool)
            has_past = np.isin(column, column[is_past])
            guess, nouns = np.array([*map(_guess, stream.words, has_past)]) * ~is_past, nouns * ~is_past
        noun = (nouns + 2 * guess) / (nouns + adjectives + 0.7 * verbs + 0.2 * modifiers + 2)
        has_capital = np.array([not piece.islower() for piece in stream.pieces], bool)[stream.piece_at]
        capitalised = tally(joined * has_capital) > tally(joined) / 2
        return cls(
            stream.word_numbers, column, uses, noun, adjectives / (uses + 1), verbs / (uses + 1), capitalised
        )


def shows_nouns(language: str) -> bool:
    return language in _BEFORE


def _guess(word: str, has_past: bool) -> float:
    if word.endswith(_NOUN_ENDINGS):
        return 0.9
    if word.endswith(_OTHER_ENDINGS):
        return 0.1
    if word.endswith("ing") or has_past:  # "announces" is likelier a verb, where there is "announced"
        return 0.4
    return 0.75 if word.endswith("s") else 0.6
