"""Names that codebooks commonly use, for English themes whose words are mostly a heading's cues.

People write "friendly", "rude" and "polite", and never the name of that theme, "Staff manner".
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import TypeAlias

import numpy as np

from textswarm.core.arrays import Floats
from textswarm.text.languages import stemmer
from textswarm.themes.naming.namer import Suggestion, Wording

LEAST_SHARE, LEAST_BROAD_SHARE = 0.3, 0.45  # of a theme's words that a heading must speak for
LEAST_KEY_SHARE = 0.04  # and that its key cues must, so that "hours" alone does not mean waiting
ONE_CUE = 0.85
TRUST = 0.95  # against a name in people's own words

_Cues: TypeAlias = dict[str, tuple[frozenset[str], frozenset[str]]]  # each heading's key stems, and all


def headings(wording: Wording, rows: Floats, shares: Floats) -> list[Suggestion]:
    return list(_suggestions(_narrow_cues(), wording, shares, LEAST_SHARE))


def broad_headings(wording: Wording, rows: Floats, shares: Floats) -> list[Suggestion]:
    """For parents: "Timeliness" stands above waiting, speed and punctuality."""
    return list(_suggestions(_broad_cues(), wording, shares, LEAST_BROAD_SHARE))


def _suggestions(cues: _Cues, wording: Wording, shares: Floats, least: float) -> Iterator[Suggestion]:
    if wording.documents.language != "en":
        return
    stem, spellings = stemmer("en"), wording.documents.vocabulary.spellings
    terms = {stem(spellings[term].lower()): term for term in np.flatnonzero(shares).tolist()}
    for heading, (keys, every) in cues.items():
        if keyed := keys & terms.keys():
            cued = sorted(terms[cue] for cue in every & terms.keys())
            share, key_share = shares[cued].sum(), shares[sorted(terms[cue] for cue in keyed)].sum()
            if share >= least and key_share >= LEAST_KEY_SHARE:
                # "Doctors and nurses" says too much of a theme that is only about nurses.
                overstates = " and " in heading and shares[cued].max() > ONE_CUE * share
                worth = TRUST * share**0.75 * key_share**0.25 * (0.7 if overstates else 1)
                yield Suggestion(heading, float(worth), frozenset(cued))


@cache
def _narrow_cues() -> _Cues:
    return {
        heading: (_stems(keys), _stems(f"{keys} {more}")) for heading, keys, more in _lines("headings.txt")
    }


@cache
def _broad_cues() -> _Cues:
    cues = {}
    for heading, below, more in _lines("broad_headings.txt"):
        keys, every = zip(*(_narrow_cues()[each.strip()] for each in below.split(",")), strict=True)
        cues[heading] = _stems(more).union(*keys), _stems(more).union(*every)
    return cues


def _lines(name: str) -> Iterator[tuple[str, str, str]]:
    for line in files(__package__).joinpath(name).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            heading, _, cues = line.partition(":")
            keys, _, more = cues.partition("|")
            yield heading, keys, more


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stemmer("en"), words.split()))
