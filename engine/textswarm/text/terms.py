"""From words to terms: stop words go, typos and word forms fold together."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from textswarm.core.arrays import Ints, Sparse
from textswarm.text.detection import detect_languages, word_languages
from textswarm.text.languages import script_of, stemmer
from textswarm.text.options import TextOptions
from textswarm.text.pieces import words_in
from textswarm.text.spacing import find_compounds, pair_rows, respaced
from textswarm.text.spellings import usual_spellings
from textswarm.text.stop_words import stop_words
from textswarm.text.stream import Stream
from textswarm.text.typos import COMMONER, SHORTEST, find_typos
from textswarm.text.unspaced import is_kana_fragment
from textswarm.text.vocabulary import Vocabulary

MOST_COMMON = 5000  # words whose typos are looked for
LEAST_LABELLED = 3  # rows in which a number follows one word, as in "error 404", for it to count


def learn_vocabulary(stream: Stream, weights: Ints, options: TextOptions) -> tuple[Vocabulary, Stream]:
    """The vocabulary of the texts, and their stream with its spacing made regular."""
    languages = options.languages or detect_languages(stream)
    if options.pretokenized:
        terms = sorted(stream.words[1:])
        return Vocabulary(terms, terms, languages, {term: at for at, term in enumerate(terms)}), stream

    language_of = dict(zip(stream.words, word_languages(stream, languages), strict=True))
    grammar = _Grammar(options, languages)
    stops = {word for word, language in language_of.items() if grammar.is_stop(word, language)}
    pairs = pair_rows(stream, weights)
    joins, splits = find_compounds(stream, stream.word_rows(weights), pairs, grammar.listed())
    if options.stop_words is not False:
        stops |= _bare_numbers(stream, weights, pairs, stops) | _stray_letters(stream, weights)
    stream = respaced(stream, joins, splits, grammar.listed())

    rows = dict(zip(stream.words, stream.word_rows(weights).tolist(), strict=True))
    counted = {word: count for word, count in rows.items() if count and word not in stops}
    common = _common_words(counted)
    by_language: dict[str, dict[str, float]] = defaultdict(dict)
    for word, count in counted.items():
        by_language[language_of[word]][word] = count
    typos: dict[str, str] = {}
    for language, words in by_language.items():
        typos |= find_typos(words, {word: common[word] for word in common if word in words}, language)

    term_of = {word: grammar.term(typos.get(word, word), language_of[word]) for word in counted}
    terms = sorted(set(term_of.values()) - {""})
    column_of = {term: column for column, term in enumerate(terms)}
    columns = {word: column_of.get(term_of.get(word, ""), -1) for word in stream.words if rows[word]}
    spellings = usual_spellings(stream, weights, columns, len(terms))
    return Vocabulary(terms, spellings, languages, columns, joins, splits, typos, common), stream


def look_up(stream: Stream, vocabulary: Vocabulary, options: TextOptions) -> tuple[Stream, Ints]:
    """Other texts in a learned vocabulary: their stream, respaced, and the column of each of its words."""
    columns = vocabulary.columns
    found: dict[str, int] = {}
    if not options.pretokenized:
        grammar = _Grammar(options, vocabulary.languages)
        stream = respaced(stream, vocabulary.joins, vocabulary.splits, grammar.listed())
        written = (stream.words[number] for number in np.unique(stream.word_at))
        found = _unseen_columns([word for word in written if word not in columns], vocabulary, grammar)
    return stream, np.array([columns.get(word, found.get(word, -1)) for word in stream.words])


def is_content(word: str, vocabulary: Vocabulary, options: TextOptions) -> bool:
    """Whether a word that the vocabulary lacks would have been counted, had it been seen."""
    listed = any(word in stop_words(language) for language in vocabulary.languages)
    return options.pretokenized or not (listed or word in vocabulary.columns or word.isdigit())


@dataclass
class _Grammar:
    """The stop words and stems that the user's options ask for."""

    options: TextOptions
    languages: list[str]

    def __post_init__(self) -> None:
        # Latin words in a corpus of another script are taken for English.
        self.stemmers = {
            language: stemmer(language) if self.options.stem else str for language in [*self.languages, "en"]
        }
        # What the user says of a word holds for its other forms too.
        self.replaced: dict[tuple[str, str], str] = {}
        for language, stem in self.stemmers.items():
            for first, *variants in (map(words_in, group) for group in self.options.synonyms):
                for variant in variants:
                    if len(first) == len(variant) == 1:
                        self.replaced[language, stem(variant[0])] = stem(first[0])
            for words in map(words_in, self.options.stop_words or ()):
                if len(words) == 1:
                    self.replaced[language, stem(words[0])] = ""

    def listed(self) -> frozenset[str]:
        return frozenset().union(*map(stop_words, self.languages))

    def is_stop(self, word: str, language: str) -> bool:
        if self.options.stop_words is False:
            return not word
        return not word or word in stop_words(language) or word[-1] == "'" or is_kana_fragment(word)

    def term(self, word: str, language: str) -> str:
        """The term that a word counts as; "" for one of the user's stop words."""
        stem = self.stemmers[language](word) or word
        return self.replaced.get((language, stem), stem)


def _unseen_columns(unseen: list[str], vocabulary: Vocabulary, grammar: _Grammar) -> dict[str, int]:
    if not unseen:
        return {}
    column_of = {term: column for column, term in enumerate(vocabulary.terms)}
    columns: dict[str, int] = {}
    for language in reversed(vocabulary.languages):
        terms = {word: grammar.term(word, language) for word in unseen if not grammar.is_stop(word, language)}
        columns |= {word: column_of[term] for word, term in terms.items() if term in column_of}
    strange = {word: 1.0 for word in unseen if word not in columns}
    typos = find_typos(strange, vocabulary.common, vocabulary.languages[0])
    return columns | {word: vocabulary.columns[meant] for word, meant in typos.items()}


def _common_words(rows: dict[str, float]) -> dict[str, float]:
    words = [word for word in rows if rows[word] >= COMMONER and len(word) >= SHORTEST and word.isalpha()]
    return {word: rows[word] for word in sorted(words, key=lambda word: (-rows[word], word))[:MOST_COMMON]}


def _bare_numbers(stream: Stream, weights: Ints, pairs: Sparse, stops: set[str]) -> set[str]:
    """Numbers other than those that mostly follow one word, and so name something: "Windows 10"."""
    numbers = np.flatnonzero([word.isdigit() for word in stream.words])
    leads = np.flatnonzero([word not in stops and not word.isdigit() for word in stream.words])
    labelled = np.zeros(len(numbers))
    if len(leads) and len(numbers):
        labelled = pairs[leads][:, numbers].max(axis=0).toarray()
    bare = (labelled < LEAST_LABELLED) | (labelled < stream.word_rows(weights)[numbers] / 2)
    return {stream.words[number] for number in numbers[bare]}


def _stray_letters(stream: Stream, weights: Ints) -> set[str]:
    """Single letters, but for C and R and those mostly written as capitals: "vitamin D"."""
    capitals: dict[str, float] = defaultdict(float)
    for piece, word, rows in zip(stream.pieces, stream.piece_words, stream.piece_rows(weights), strict=True):
        if len(word) == 1 and word.islower() and word not in "cr" and script_of(word) == "LATIN":
            capitals[word] += rows if piece.isupper() else -rows
    return {letter for letter, lead in capitals.items() if lead <= 0}
