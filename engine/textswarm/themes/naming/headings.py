"""Names that codebooks commonly use, for English themes whose words are mostly a heading's cues.

People write "friendly", "rude" and "polite", and never the name of that theme, "Staff manner".
"""

from collections import defaultdict
from functools import cache
from importlib.resources import files

import numpy as np

from textswarm.core.arrays import Floats
from textswarm.text.languages import stemmer
from textswarm.themes.naming.namer import Suggestion, Wording

LEAST_SHARE = 0.25  # of a theme's words that a heading must speak for
LEAST_KEY_SHARE = 0.04  # and that its key cues must, so that "hours" alone does not mean waiting
TRUST = 0.85  # against a name in people's own words


def headings(wording: Wording, rows: Floats, shares: Floats) -> list[Suggestion]:
    if wording.documents.language != "en":
        return []
    stem, spellings = stemmer("en"), wording.documents.vocabulary.spellings
    cued: dict[str, list[int]] = defaultdict(list)
    keyed: dict[str, float] = defaultdict(float)
    for term in np.flatnonzero(shares).tolist():
        for heading, is_key in _by_cue().get(stem(spellings[term].lower()), {}).items():
            cued[heading].append(term)
            keyed[heading] += shares[term] * is_key
    # Of two headings that speak for as much, the one whose key cues are present is the more exact.
    return [
        Suggestion(
            heading, float(TRUST * (0.85 * shares[terms].sum() + 0.15 * keyed[heading])), frozenset(terms)
        )
        for heading, terms in cued.items()
        if shares[terms].sum() >= LEAST_SHARE and keyed[heading] >= LEAST_KEY_SHARE
    ]


@cache
def _by_cue() -> dict[str, dict[str, bool]]:
    """For each stem, the headings that it is a cue of, and whether it is a key one."""
    stem = stemmer("en")
    by_cue: dict[str, dict[str, bool]] = defaultdict(dict)
    for line in files(__package__).joinpath("headings.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            heading, _, cues = line.partition(":")
            keys, _, others = cues.partition("|")
            for cue in others.split() + keys.split():
                by_cue[stem(cue)][heading] = cue in keys.split()
    return dict(by_cue)
