"""How to show a term: as people wrote it, never as a stem."""

from collections import defaultdict

import numpy as np

from textswarm.core.arrays import Floats, Ints
from textswarm.text.pieces import bare
from textswarm.text.stream import Stream


def usual_spellings(stream: Stream, weights: Ints, columns: dict[str, int], n_terms: int) -> list[str]:
    """For each term, the commonest way of writing its commonest word."""
    written: dict[tuple[str, int], float] = defaultdict(float)
    piece_rows = _telling_rows(stream, weights).tolist()
    for piece, word, rows in zip(stream.pieces, stream.word_of_piece.tolist(), piece_rows, strict=True):
        written[bare(piece), word] += rows
    word_rows = stream.word_rows(weights).tolist()
    best = [(0.0, 0.0, "")] * n_terms
    for (spelling, word), rows in written.items():
        column = columns.get(stream.words[word], -1)
        if column >= 0 and rows:
            best[column] = max(best[column], (word_rows[word], rows, spelling))
    return [spelling for _, _, spelling in best]


def _telling_rows(stream: Stream, weights: Ints) -> Floats:
    """How often each piece was written, with little weight on a capital that only opens a sentence."""
    is_word = stream.word_at > 0
    goes_on = np.append(is_word[1:] & (stream.text_at[1:] == stream.text_at[:-1]), False)
    opens = is_word & goes_on & ~np.roll(is_word & goes_on, 1)
    opening = np.bincount(stream.piece_at[opens], weights[stream.text_at[opens]], len(stream.pieces))
    is_title = np.array([piece.istitle() for piece in stream.pieces], dtype=bool)
    return stream.piece_rows(weights) - 0.99 * opening * is_title
