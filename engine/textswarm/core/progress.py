"""How slow work tells its caller where it is."""

from collections.abc import Callable
from typing import TypeAlias

# Called with a stage in plain words and the share of it that is done. It may raise to abandon the work.
Progress: TypeAlias = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """The progress of a caller who is not watching."""


class Stopped(BaseException):
    """Raised inside slow work, at a `yield` or a call of `progress`, when it is asked to stop.

    The work may catch it and return what it has. Like KeyboardInterrupt, it passes `except Exception`.
    """
