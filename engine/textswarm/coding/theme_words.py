"""The words that themes are made of: where each lies in meaning, and how much it says of its passages."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from textswarm.coding.passages import Passages
from textswarm.core.arrays import Floats, Ints, Mask, Sparse, unit_rows
from textswarm.spaces.encoder import encode
from textswarm.text.pieces import bare
from textswarm.text.stop_words import word_set
from textswarm.themes.naming.words import is_private

MOST_WORDS = 800
OWN_MEANING = 0.8  # of a word's own vector, beside 1 of its passages'
USE_POWER = 0.8  # below 1, so that the commonest words do not take all the themes
DIMENSIONS = 100  # from words alone
MOST_COMPANIONS = 3_000
_CAPITALISED, _STANDS_ALONE, _NAME_LIKE = 0.7, 0.1, 0.04

# Said of any subject at all.
_LIGHT = word_set("""
    able actually already anyway away back basically bit came come comes coming definitely especially feel
    felt find found gave get gets getting give given gives giving go goes going gone got keep kept know like
    little look looking lot lots made make makes making need needed needs never new one ones put said say
    says see seem seemed seems stuff take taken takes taking thing things think thought took try trying two
    use used uses using ve ll want wanted way ways went yes absolutely extremely totally truly
""")
_TITLES = word_set("prof professor doctor nurse sister president")
_PEOPLE = "john david mary sarah michael smith johnson maria ahmed chen emma peter"
_PLACES = "london paris chicago berlin tokyo sydney madrid boston spain canada texas manchester"
_COMMON_WORDS = "table water idea price room work time service good make quickly system"


@dataclass(frozen=True, eq=False)
class ThemeWords:
    rows: Ints  # the passages that were read
    holding: Sparse  # those by these words
    columns: Ints  # of each word, among the passages' terms
    vectors: Floats  # of length 1
    weights: Floats

    def __len__(self) -> int:
        return len(self.columns)


def theme_words(passages: Passages, rows: Ints) -> ThemeWords:
    """A word weighs more the more it is used, and the more alike its passages are."""
    row_weights = passages.weights[passages.owner[rows]].astype(np.float32)
    holding = passages.holding[rows]
    columns = _candidates(passages, rows, row_weights @ holding)
    holding = holding[:, columns]
    if not len(columns):
        return ThemeWords(rows, holding, columns, np.zeros((0, 1)), np.zeros(0))
    uses = row_weights @ holding
    if passages.vectors is None:
        own = _from_companions(passages, rows, columns)
        vectors = unit_rows(holding @ (own * np.log1p(row_weights.sum() / uses)[:, None]))
        vectors = unit_rows(vectors - vectors.sum(axis=0) / (len(rows) + 5))
    else:
        own = _meanings(passages, columns)
        own = unit_rows(own - own.sum(axis=0) / (len(own) + 5))
        vectors = passages.vectors[rows]
    context = holding.T @ (vectors * row_weights[:, None]) / uses[:, None]
    # The mean cosine between two of the word's passages.
    focus = np.maximum(((context**2).sum(axis=1) * uses - 1) / np.maximum(uses - 1, 1), 1e-3)
    weights = uses * np.sqrt(focus) if passages.vectors is None else uses**USE_POWER * focus
    return ThemeWords(rows, holding, columns, unit_rows(unit_rows(context) + OWN_MEANING * own), weights)


def _candidates(passages: Passages, rows: Ints, uses: Floats) -> Ints:
    """The commonest terms, less those of the question, names, and words that go with anything."""
    spellings = passages.vocabulary.spellings
    least = 3 if (uses >= 3).sum() >= 100 else 2 if (uses >= 2).sum() >= 2 else 1
    common = np.argsort(-uses, kind="stable")[: min(2 * MOST_WORDS, (uses >= least).sum())]
    common = common[np.array([not is_private(spellings[column]) for column in common], bool)]
    asked = passages.reader.read([passages.documents.options.question])[1]
    is_light = np.array([spellings[column].lower() in _LIGHT for column in common], bool)
    unfit = np.isin(common, asked) | is_light | _are_names(passages, rows, common)
    return common if unfit.all() else common[~unfit][:MOST_WORDS]


def _are_names(passages: Passages, rows: Ints, columns: Ints) -> Mask:
    """Of people and places. One that is often a whole answer is what the question asked for, and stays."""
    stream, column_at = passages.reader.read([passages.texts[row] for row in rows])
    inside = (column_at >= 0) & (np.diff(stream.text_at, prepend=-1) == 0)
    titled = np.array([bare(piece).istitle() for piece in stream.pieces], bool)[stream.piece_at]
    # A text with a capital on most words says nothing of which are names.
    inside &= (np.bincount(stream.text_at, titled) <= 0.6 * np.bincount(stream.text_at) + 1)[stream.text_at]
    n_terms = len(passages.terms)
    capitals, written = (np.bincount(column_at[at], minlength=n_terms) for at in (inside & titled, inside))
    counts, weights = passages.documents.counts.sign(), passages.weights
    alone, used = (
        np.pad(share @ counts, (0, n_terms - counts.shape[1]))
        for share in (weights * (np.diff(counts.indptr) == 1), weights)
    )
    suspect = ((capitals > _CAPITALISED * written) & (alone <= _STANDS_ALONE * used))[columns]
    words = [passages.vocabulary.spellings[column].lower() for column in columns]
    suspect &= np.array([len(word) > 2 and word not in _TITLES for word in words], bool)
    if passages.vectors is None:
        return suspect & (passages.language != "de")  # which gives every noun a capital
    if suspect.any():
        kinds = encode(f"{_PEOPLE} {_PLACES} {_COMMON_WORDS}".split(), passages.background.model)
        people, places, others = unit_rows(kinds.reshape(3, -1, kinds.shape[1]).mean(axis=1))
        leaning = _meanings(passages, columns[suspect]) @ np.array([people - others, places - others]).T
        suspect[suspect] = leaning.max(axis=1) > _NAME_LIKE
    return suspect


def _meanings(passages: Passages, columns: Ints) -> Floats:
    spellings = passages.vocabulary.spellings
    return encode([spellings[column].lower() for column in columns], passages.background.model)


def _from_companions(passages: Passages, rows: Ints, columns: Ints) -> Floats:
    """With no model, words are alike if they are found with the same words, in a passage or in a text."""
    in_passage = passages.holding[rows]
    owners = np.unique(passages.owner[rows], return_inverse=True)[1]
    in_text = (sparse.csr_array((np.ones(len(rows)), (owners, np.arange(len(rows))))) @ in_passage).sign()
    companions = np.argsort(-in_passage.sum(axis=0), kind="stable")[:MOST_COMPANIONS]

    def surprise(holding: Sparse) -> Floats:
        words, others = holding[:, columns], holding[:, companions]
        by_chance = np.outer(words.sum(axis=0), others.sum(axis=0)) / holding.shape[0]
        return unit_rows(np.maximum(np.log(((words.T @ others).toarray() + 1) / (by_chance + 1)), 0))

    profiles = unit_rows(surprise(in_passage) + surprise(in_text))
    profiles -= profiles.sum(axis=0) / (len(profiles) + 5)
    variances, axes = np.linalg.eigh(profiles @ profiles.T)
    return unit_rows(axes[:, -DIMENSIONS:] * np.maximum(variances[-DIMENSIONS:], 0) ** 0.25)
