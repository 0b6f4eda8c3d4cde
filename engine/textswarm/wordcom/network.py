"""Step 1: link the words that share texts more often than chance would have them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from textswarm.arrays import Floats, Ints, Sparse
from textswarm.errors import TextswarmError

MAX_WORDS = 10_000
SAMPLE_SIZE = 50_000
DAMPING = 0.85


@dataclass(frozen=True)
class Network:
    """A *word* is a position in these arrays, here and in every later step."""

    terms: Ints  # each word's column in the counts, ascending
    links: Sparse  # A: positive pointwise mutual information, symmetric, diagonal kept
    pagerank: Floats


def presence(counts: Sparse) -> Sparse:
    """X: one where a text has a term, however often."""
    return (counts > 0).astype(np.float32)


def build_network(
    counts: Sparse, weights: Ints, *, max_words: int = MAX_WORDS, sample_size: int = SAMPLE_SIZE
) -> Network:
    """The network of the `max_words` commonest terms in at most `sample_size` of the user's rows."""
    if weights.sum() > sample_size:
        # Always the same draw, so that a decision graph on screen is the one that a run will use.
        weights = np.random.default_rng(0).multivariate_hypergeometric(weights, sample_size)
    used = np.flatnonzero(weights)
    texts, weights = presence(counts[used]), weights[used]
    frequency = weights @ texts
    commonest = np.argsort(-frequency, kind="stable")[:max_words]
    terms = np.sort(commonest[frequency[commonest] > 0])
    if not len(terms):
        raise TextswarmError("These texts have no words to link: choose another column or fewer stop words.")
    texts = texts[:, terms]
    together = sparse.csr_array(texts.T @ (texts * weights.astype(np.float32)[:, None]))
    links = _positive_pmi(together)
    return Network(terms, links, pagerank(links))


def _positive_pmi(together: Sparse) -> Sparse:
    totals = together.sum(axis=1, dtype=np.float64)
    expected = np.repeat(totals / totals.sum(), np.diff(together.indptr)) * totals[together.indices]
    strength = np.log(together.data / expected)
    strength[strength < 1e-9] = 0  # a pair exactly at chance must not be linked by a rounding error
    links = sparse.csr_array((strength.astype(np.float32), together.indices, together.indptr), together.shape)
    links.eliminate_zeros()
    return links


def without_diagonal(links: Sparse) -> Sparse:
    return sparse.csr_array(links - sparse.diags_array(links.diagonal()))


def pagerank(links: Sparse) -> Floats:
    """Weighted PageRank. networkx gives the same, but only after copying every link into a dict."""
    between = without_diagonal(links).astype(np.float64)
    strength = between.sum(axis=1)
    strength[strength == 0] = 1
    rank = np.full(len(strength), 1 / len(strength))
    for _ in range(200):
        followed = DAMPING * (between @ (rank / strength))
        previous, rank = rank, followed + (1 - followed.sum()) / len(rank)
        if np.abs(rank - previous).sum() < 1e-9:
            break
    return rank
