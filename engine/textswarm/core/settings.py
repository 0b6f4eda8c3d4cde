"""A setting, declared once for the API, the command line and the widgets."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from textswarm.core.errors import SettingError


@dataclass(frozen=True)
class Setting:
    """The type of `default` is the setting's type: bool, int, float, or one of `choices`."""

    name: str
    label: str  # plain words first, the paper's symbol second
    default: Any
    help: str
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    advanced: bool = False  # the dashboard shows it one click deeper

    def check(self, value: Any) -> Any:
        """Return `value` as a plain Python value, or say what is allowed."""
        is_flag = isinstance(value, bool | np.bool_)
        if self.choices:
            if not isinstance(value, str) or value not in self.choices:
                raise self._refusal(value, "one of " + ", ".join(self.choices))
            return value
        if isinstance(self.default, bool):
            if not is_flag:
                raise self._refusal(value, "True or False")
            return bool(value)
        whole = isinstance(self.default, int)
        low = -np.inf if self.low is None else self.low
        high = np.inf if self.high is None else self.high
        if is_flag or not isinstance(value, Integral if whole else Real) or not low <= float(value) <= high:
            kind = "a whole number" if whole else "a number"
            raise self._refusal(value, f"{kind} from {low:,} to {high:,}")
        return int(float(value)) if whole else float(value)

    def _refusal(self, value: Any, allowed: str) -> SettingError:
        return SettingError(f"{self.name} cannot be {value!r}: give {allowed}.")
