"""Words that answers repeat from their question, and that so tell no answer from another."""

import numpy as np

from textswarm.arrays import Ints, Sparse
from textswarm.text.options import TextOptions
from textswarm.text.stream import read_stream
from textswarm.text.terms import look_up
from textswarm.text.vocabulary import Vocabulary


def echoed_terms(counts: Sparse, weights: Ints, vocabulary: Vocabulary, options: TextOptions) -> Ints:
    """The columns of the question's terms, and of those that behave like them."""
    if options.pretokenized:
        return np.zeros(0, dtype=int)
    stream, columns = look_up(read_stream([options.question], options), vocabulary, options)
    asked = columns[stream.word_at]
    return np.unique(asked[asked >= 0])


def muted(counts: Sparse, columns: Ints) -> Sparse:
    """The counts less these columns, except in a text that has nothing else: that is its answer."""
    if not len(columns):
        return counts
    is_other = np.ones(counts.shape[1], dtype=np.float32)
    is_other[columns] = 0
    has_other = np.repeat(counts @ is_other > 0, np.diff(counts.indptr))
    quiet = counts.copy()
    quiet.data[has_other & (is_other[counts.indices] == 0)] = 0
    quiet.eliminate_zeros()
    return quiet
