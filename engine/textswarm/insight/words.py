"""Evidence from the words as they were written, which smoothing over neighbours cannot make up."""

import numpy as np
from scipy import sparse

from textswarm.arrays import Ints, Sparse, unit_rows
from textswarm.insight.memo import once_per_result
from textswarm.result import Result

MAX_TERMS = 20_000


@once_per_result
def word_vectors(result: Result) -> tuple[Sparse, Ints]:
    """Unit tf-idf rows, less the terms that no two texts share, and the term of each column."""
    present = result.documents.counts.sign()
    holders = np.bincount(present.indices, minlength=present.shape[1])
    rarity = np.log((1 + present.shape[0]) / (1 + holders)) + 1
    vectors = unit_rows(sparse.csr_array(present * rarity.astype(np.float32)))
    commonest = np.argsort(-holders, kind="stable")[:MAX_TERMS]
    terms = np.sort(commonest[holders[commonest] > 1])
    return vectors[:, terms], terms
