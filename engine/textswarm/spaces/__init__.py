"""Texts become vectors. A fitted space can place unseen texts, and its state is plain arrays."""

from textswarm.spaces.options import SpaceOptions
from textswarm.spaces.space import Space, restore
from textswarm.spaces.unsmoothed import Unsmoothed
from textswarm.text import Documents

__all__ = ["SPACES", "Space", "SpaceOptions", "Unsmoothed", "restore", "words_space"]

SPACES = {
    "words": "Texts are alike if they use the same or related words. Needs no download.",
    "meaning": "A small language model also links texts that say the same thing in other words.",
    "tfidf": "Plain weighted word counts, as in the papers.",
}


def words_space(documents: Documents) -> Space:
    """For showing and labelling the results of a method that had no such space."""
    unsmoothed = Unsmoothed("words", documents, SpaceOptions())
    return unsmoothed.space(unsmoothed.anchors.gathered())
