"""From the user's rows to `Documents`."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import Stemmer
from scipy import sparse

from textswarm.progress import Progress, silent
from textswarm.text.documents import Documents
from textswarm.text.options import TextOptions
from textswarm.text.vocabulary import Vocabulary

STOP = set(
    "a an and are as at be but by can do for from had has have he how i if in is it its my no not of on or s "
    "she so t that the their there they this to was we were what when which will with would you".split()
)


def prepare(
    texts: Sequence[object], options: TextOptions, *, need_words: bool = True, progress: Progress = silent
) -> Documents:
    """Count the terms of each distinct text, and set aside the rows that say nothing."""
    progress("Reading the words", 0)
    return _prepare(texts, options, None, need_words)


def prepare_new(texts: Sequence[object], documents: Documents, *, need_words: bool = True) -> Documents:
    """Unseen texts, counted in the vocabulary of `documents`."""
    return _prepare(texts, documents.options, documents.vocabulary, need_words)


def _prepare(
    texts: Sequence[object], options: TextOptions, vocabulary: Vocabulary | None, need_words: bool
) -> Documents:
    rows = [text.strip() if isinstance(text, str) else "" for text in texts]
    distinct = sorted(set(rows) - {""})
    if options.pretokenized:
        words = [text.split() for text in distinct]
    else:
        words = [[w for w in re.findall(r"[^\W\d]\w*", text.lower()) if w not in STOP] for text in distinct]
    seen = Counter(word for text in words for word in text)
    stem = Stemmer.Stemmer("english").stemWord if options.stem and not options.pretokenized else str
    stems = {word: stem(word) for word in seen}
    if vocabulary is None:
        spelling = {stems[word]: word for word, _ in reversed(seen.most_common())}
        vocabulary = Vocabulary(sorted(spelling), [spelling[term] for term in sorted(spelling)], ["en"])
    column = {term: index for index, term in enumerate(vocabulary.terms)}
    columns = [[column[stems[word]] for word in text if stems[word] in column] for text in words]
    kept = {text: found for text, found in zip(distinct, columns, strict=True) if found or not need_words}
    indices = np.array([index for found in kept.values() for index in found], dtype=np.int32)
    starts = np.cumsum([0, *map(len, kept.values())]).astype(np.int32)
    shape = (len(kept), len(vocabulary))
    counts = sparse.csr_array((np.ones(len(indices), np.float32), indices, starts), shape=shape)
    counts.sum_duplicates()
    position = {text: index for index, text in enumerate(kept)}
    row_to_doc = np.array([position.get(row, -1) for row in rows], dtype=np.int64)
    notes = ["" if row in position else "no usable words" if row else "empty" for row in rows]
    weights = np.bincount(row_to_doc[row_to_doc >= 0], minlength=len(kept))
    return Documents(list(kept), weights, counts, vocabulary, row_to_doc, notes, options)
