"""Texts become vectors. A fitted space can place unseen texts, and its state is plain arrays."""

from textswarm.spaces.fitting import SPACES, fit_space
from textswarm.spaces.options import SpaceOptions
from textswarm.spaces.space import Space, restore

__all__ = ["SPACES", "Space", "SpaceOptions", "fit_space", "restore"]
