"""One spelling for words that are written apart, with a hyphen, or as one."""

from collections.abc import Collection

import numpy as np
from scipy import sparse

from textswarm.core.arrays import Floats, Ints, Sparse
from textswarm.text.pieces import HYPHENS, SEPARATORS
from textswarm.text.stream import Stream

# A compound written as one word at least this often, against apart, is one word; rarer, it is two.
JOINED_SHARE = 0.25
# The only stop words that may end a compound written with a space: "set up" is "setup", "tax is" no "taxis".
_PARTICLES = frozenset({"up", "down", "out", "off"})
_TAKE_IN = frozenset({"log", "sign", "check", "plug", "add", "opt"})


def pair_rows(stream: Stream, weights: Ints) -> Sparse:
    """How often each word is followed by each other, across a space or a hyphen."""
    at = _pair_positions(stream)
    pairs = (stream.word_at[at], stream.word_at[at + 1])
    rows = weights.astype(np.float32)[stream.text_at[at]]
    return sparse.csr_array((rows, pairs), shape=(len(stream.words),) * 2)


def find_compounds(
    stream: Stream, word_rows: Floats, pairs: Sparse, stop_words: Collection[str]
) -> tuple[dict[str, list[int]], dict[str, int]]:
    """The words to join and the words to split, each with the lengths of its first part."""
    numbers = stream.word_numbers
    cuts = [
        (word, cut)
        for word in stream.words
        if word.isalpha() and word not in stop_words
        for cut in range(1, len(word) - 1)
        if word[cut:] in numbers and word[:cut] in numbers
    ]
    joins: dict[str, list[int]] = {}
    splits: dict[str, int] = {}
    if not cuts:
        return joins, splits
    apart = pairs[[numbers[word[:cut]] for word, cut in cuts], [numbers[word[cut:]] for word, cut in cuts]]
    for index in np.flatnonzero(apart):
        word, cut = cuts[index]
        together = word_rows[numbers[word]]
        if together >= JOINED_SHARE * apart[index] and (together > 1 or word[cut:] in stop_words):
            joins.setdefault(word, []).append(cut)
        elif cut > 1 and word[:cut] not in stop_words and word[cut:] not in stop_words:
            splits[word] = cut
    return joins, {word: cut for word, cut in splits.items() if word not in joins}


def respaced(
    stream: Stream, joins: dict[str, list[int]], splits: dict[str, int], stop_words: Collection[str]
) -> Stream:
    return _split(_joined(stream, joins, stop_words), splits)


def is_particle(word: str, verb: str) -> bool:
    return word in _PARTICLES or (word == "in" and verb in _TAKE_IN)


def _pair_positions(stream: Stream) -> Ints:
    parted = np.array([piece[0] in SEPARATORS for piece in stream.pieces], dtype=bool)
    is_word = stream.word_at > 0
    follows = parted[stream.piece_at[1:]] & (stream.text_at[1:] == stream.text_at[:-1])
    return np.flatnonzero(follows & is_word[:-1] & is_word[1:]).astype(np.int32)


def _joined(stream: Stream, joins: dict[str, list[int]], stop_words: Collection[str]) -> Stream:
    numbers = stream.word_numbers
    parts = [(word[:cut], word[cut:]) for word, cuts in joins.items() for cut in cuts]
    known = [
        (numbers[first], numbers[second]) for first, second in parts if {first, second} <= numbers.keys()
    ]
    if not known:
        return stream
    wanted = sparse.csr_array((np.ones(len(known), bool), tuple(np.array(known).T)), (len(numbers),) * 2)
    at = _pair_positions(stream)
    at = at[np.isin(stream.word_at[at], [first for first, _ in known])]
    at = at[wanted[stream.word_at[at], stream.word_at[at + 1]]] if len(at) else at

    pieces, piece_words, piece_at = list(stream.pieces), list(stream.piece_words), stream.piece_at.copy()
    distinct, pair_at = np.unique(
        np.column_stack([piece_at[at], piece_at[at + 1]]), axis=0, return_inverse=True
    )
    compounds = np.full(len(distinct), -1)
    for index, (left, right) in enumerate(distinct):
        first, second = piece_words[left], piece_words[right]
        may_end = second not in stop_words or is_particle(second, first)
        if (may_end and len(first) > 1 and first not in stop_words) or pieces[right][0] in HYPHENS:
            compounds[index] = len(pieces)
            pieces.append(pieces[left] + pieces[right])
            piece_words.append(first + second)
    compound_at = compounds[pair_at]
    at, compound_at = at[compound_at >= 0], compound_at[compound_at >= 0]
    # Of two compounds that share a word, the first has it.
    alone = np.diff(at, prepend=-2) > 1
    piece_at[at[alone]] = compound_at[alone]
    gone = at[alone] + 1
    starts = stream.starts - np.searchsorted(gone, stream.starts)
    return Stream(pieces, piece_words, np.delete(piece_at, gone), starts)


def _split(stream: Stream, splits: dict[str, int]) -> Stream:
    pieces, piece_words = list(stream.pieces), list(stream.piece_words)
    second_halves = np.full(len(pieces), -1, dtype=np.int32)
    for piece, word in enumerate(stream.piece_words):
        if word in splits:
            cut = splits[word]
            written_cut = cut - len(word)
            second_halves[piece] = len(pieces)
            pieces.append(pieces[piece][written_cut:])
            piece_words.append(word[cut:])
            pieces[piece], piece_words[piece] = pieces[piece][:written_cut], word[:cut]
    at = np.flatnonzero((second_halves >= 0)[stream.piece_at])
    piece_at = np.insert(stream.piece_at, at + 1, second_halves[stream.piece_at[at]])
    return Stream(pieces, piece_words, piece_at, stream.starts + np.searchsorted(at, stream.starts))
