"""The space settings of `textswarm.cluster`."""

import os
from dataclasses import dataclass
from typing import Any, Self

from textswarm.core.errors import SettingError


@dataclass(frozen=True)
class SpaceOptions:
    smoothing: bool | None = None  # None: on for `words` and `meaning`, off for the user's own vectors
    model: str = ""  # for `meaning`: a folder, or the name of a sentence-transformers model

    @classmethod
    def checked(cls, smoothing: Any = None, model: Any = None) -> Self:
        if smoothing not in (None, True, False):
            raise SettingError(f"smoothing cannot be {smoothing!r}: give True or False.")
        if not isinstance(model, str | os.PathLike | None):
            raise SettingError(f"model cannot be {model!r}: give a folder or a model's name.")
        return cls(None if smoothing is None else bool(smoothing), os.fspath(model or ""))
