"""What a space is given, what it provides, and how it is declared."""

import os
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Protocol, Self

from textswarm.core.arrays import Floats, Matrix
from textswarm.core.errors import SettingError
from textswarm.core.progress import Progress
from textswarm.spaces.neighbourhood import Neighbourhood
from textswarm.spaces.space import Space
from textswarm.text import Documents


@dataclass(frozen=True)
class SpaceOptions:
    smoothing: bool | None = None  # None: on, but for `tfidf` and the user's own sparse vectors
    model: str = ""  # for `meaning`: a folder, or the name of a sentence-transformers model

    @classmethod
    def checked(cls, smoothing: Any = None, model: Any = None) -> Self:
        if smoothing not in (None, True, False):
            raise SettingError(f"smoothing cannot be {smoothing!r}: give True or False.")
        if not isinstance(model, str | os.PathLike | None):
            raise SettingError(f"model cannot be {model!r}: give a folder or a model's name.")
        return cls(None if smoothing is None else bool(smoothing), os.fspath(model or ""))


class Groundwork(Hashable, Protocol):
    """The costly part of a space, which does not depend on the number of clusters."""

    def neighbourhood(self, progress: Progress) -> Neighbourhood:
        """The texts, or a sample of them, on which the number of clusters is chosen."""

    def space(self, smoothed: Callable[[Neighbourhood], Floats]) -> Space:
        """The finished space. One that is smoothed gets its neighbourhood's vectors from `smoothed`."""


@dataclass(frozen=True)
class SpaceKind:
    """`groundwork(documents, options, own, progress)`, where `own` is the user's vectors or None."""

    name: str
    summary: str  # one plain sentence
    groundwork: Callable[[Documents, SpaceOptions, Matrix, Progress], Groundwork]
    needs_words: bool = True  # False if it can also place a text that has no content word
