"""Many texts as one array of piece numbers, so that each distinct piece is looked at only once."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from scipy import sparse

from textswarm.core.arrays import Floats, Ints, Sparse
from textswarm.text.markup import GAP, without_html
from textswarm.text.options import TextOptions
from textswarm.text.pieces import ACRONYMS, bare, split_chunk, word_of
from textswarm.text.privacy import without_details
from textswarm.text.rewriting import rewriter

_ACRONYM = re.compile(rf"\b(?:{'|'.join(ACRONYMS)})\b")


@dataclass(frozen=True, eq=False)
class Stream:
    pieces: list[str]  # distinct, as written
    piece_words: list[str]  # the word that each spells
    piece_at: Ints  # per position
    starts: Ints  # each text's first position, and then the end

    @cached_property
    def word_numbers(self) -> dict[str, int]:
        """The distinct words, numbered in order. Number 0 is "", which stands for punctuation."""
        return {word: number for number, word in enumerate(dict.fromkeys(["", *self.piece_words]))}

    @cached_property
    def words(self) -> list[str]:
        return list(self.word_numbers)

    @cached_property
    def word_of_piece(self) -> Ints:
        return np.array([self.word_numbers[word] for word in self.piece_words], dtype=np.int32)

    @cached_property
    def word_at(self) -> Ints:
        return self.word_of_piece[self.piece_at]

    @cached_property
    def text_at(self) -> Ints:
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), np.diff(self.starts))

    def piece_rows(self, weights: Ints) -> Floats:
        """How often each piece was written, a text counting by its weight."""
        parts = (np.ones(len(self.piece_at), np.float32), self.piece_at, self.starts.astype(np.int32))
        occurrences = sparse.csr_array(parts, shape=(len(weights), len(self.pieces)))
        return (weights.astype(np.float32) @ occurrences).astype(float)

    def word_rows(self, weights: Ints) -> Floats:
        return np.bincount(self.word_of_piece, self.piece_rows(weights), len(self.words)).astype(float)

    def counts(self, column_of_word: Ints, n_columns: int) -> Sparse:
        """Texts by columns. A word whose column is -1 is not counted."""
        columns = column_of_word.astype(np.int32)[self.word_at]
        counted = columns >= 0
        ones = np.ones(np.count_nonzero(counted), dtype=np.float32)
        shape = (len(self.starts) - 1, n_columns)
        return sparse.csr_array((ones, (self.text_at[counted], columns[counted])), shape=shape)

    def written(self, start: int, stop: int) -> str:
        return bare("".join(self.pieces[piece] for piece in self.piece_at[start:stop]))


def read_stream(texts: Sequence[str], options: TextOptions) -> Stream:
    rewrite = rewriter(options)
    if options.pretokenized:
        tokens, token_at, starts = number_items(rewrite(without_details(text, " ")).split() for text in texts)
        return Stream([" " + token for token in tokens], tokens, token_at, starts)
    plain = (without_details(without_html(text), GAP) for text in texts)
    chunks, chunk_at, starts = number_items(_chunks(rewrite(text)) for text in plain)
    return expanded(map(split_chunk, chunks), chunk_at, starts)


def _chunks(text: str) -> list[str]:
    if text.isupper() and " " in text:
        text = _ACRONYM.sub(lambda shouted: shouted[0].lower(), text)
    return (text.replace("\n", GAP) if "\n" in text else text).split()


def number_items(groups: Iterable[list[str]]) -> tuple[list[str], Ints, Ints]:
    """The distinct items, every item's number, and where each group starts among those."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    number_of = numbers.__getitem__
    found, starts = array("i"), array("q", [0])
    for group in groups:
        found.extend(map(number_of, group))
        starts.append(len(found))
    return list(numbers), np.asarray(found), np.asarray(starts)


def expanded(pieces_of_items: Iterable[list[str]], item_at: Ints, starts: Ints) -> Stream:
    """The stream in which each numbered item is replaced by its pieces."""
    pieces, flat, offsets = number_items(pieces_of_items)
    # Taking rows of a sparse matrix is a ragged gather, with no large temporary arrays.
    ragged = sparse.csr_array((flat, np.zeros_like(flat), offsets.astype(np.int32)), (len(offsets) - 1, 1))
    gathered = ragged[item_at]
    return Stream(pieces, [word_of(piece) for piece in pieces], gathered.data, gathered.indptr[starts])
