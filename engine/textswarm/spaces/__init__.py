"""Texts become vectors. A fitted space can place unseen texts, and its state is plain arrays."""

from textswarm.spaces.catalogue import KINDS, SPACES
from textswarm.spaces.declaration import Groundwork, SpaceOptions
from textswarm.spaces.encoder import MULTILINGUAL_MODEL
from textswarm.spaces.model_files import ENGLISH_MODEL, MULTILINGUAL
from textswarm.spaces.space import Space, restore
from textswarm.spaces.words import words_space

__all__ = [
    "ENGLISH_MODEL",
    "KINDS",
    "MULTILINGUAL",
    "MULTILINGUAL_MODEL",
    "SPACES",
    "Groundwork",
    "Space",
    "SpaceOptions",
    "restore",
    "words_space",
]
