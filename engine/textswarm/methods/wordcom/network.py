"""Step 1: link the words that share texts more often than chance would have them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from textswarm.core.arrays import Floats, Ints, Sparse, distinct_rows
from textswarm.core.errors import TextswarmError

MAX_WORDS = 10_000
SAMPLE_SIZE = 50_000
HIGHEST_MIN_TEXTS = 1_000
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


def co_occurrence(texts: Sparse, weights: Ints) -> Sparse:
    """C = XᵀX: in how many of the user's rows each two terms meet."""
    return sparse.csr_array(texts.T @ (texts * weights.astype(np.float32)[:, None]))


def build_network(
    counts: Sparse,
    weights: Ints,
    *,
    max_words: int = MAX_WORDS,
    min_texts: int = 1,
    sample_size: int = SAMPLE_SIZE,
) -> Network:
    """The network of the `max_words` commonest terms in at most `sample_size` of the user's rows."""
    if weights.sum() > sample_size:
        counts, weights = _sample(counts, weights, sample_size)
    texts = presence(counts)
    frequency = weights @ texts
    commonest = np.argsort(-frequency, kind="stable")[:max_words]
    terms = np.sort(commonest[frequency[commonest] >= min_texts])
    if not len(terms):
        cure = "choose another column, or fewer stop words" if min_texts == 1 else "let rarer words in"
        raise TextswarmError(f"No word is in {min_texts:,} or more of these texts: {cure}.")
    links = _positive_pmi(co_occurrence(texts[:, terms], weights))
    return Network(terms, links, pagerank(links))


def readable_min_texts(counts: Sparse) -> int:
    """For communities that a person can read: about one word for every two texts, and none used only once.

    Rare words form communities of their own, around single long texts. A tiny corpus has no others.
    """
    frequency = np.sort(presence(counts).sum(axis=0))[::-1]
    if (frequency > 1).sum() < 50:
        return 1
    return int(np.clip(frequency[: max(counts.shape[0] // 2, 300)].min(), 2, HIGHEST_MIN_TEXTS))


def _sample(counts: Sparse, weights: Ints, size: int) -> tuple[Sparse, Ints]:
    """Always the same draw, even with equal rows merged, so a run uses the decision graph that was shown."""
    firsts, places = distinct_rows(counts)
    rows = np.bincount(places, weights).astype(np.int64)
    drawn = np.random.default_rng(0).multivariate_hypergeometric(rows, size)
    return counts[firsts[drawn > 0]], drawn[drawn > 0]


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
