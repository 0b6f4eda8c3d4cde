"""Regular expressions that cost nothing until they are used."""

from typing import Any

import regex


class LazyPattern:
    """Stands for a compiled pattern. Compiling the large ones at import would slow every start."""

    def __init__(self, source: str, flags: int = 0):
        self._arguments = source, flags

    def __getattr__(self, name: str) -> Any:
        method = vars(self)[name] = getattr(regex.compile(*self._arguments), name)
        return method
