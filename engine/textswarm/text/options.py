"""The text settings of `textswarm.cluster`."""

from dataclasses import dataclass, fields
from typing import Any, Literal, Self

from textswarm.errors import SettingError


@dataclass(frozen=True)
class TextOptions:
    language: str = "auto"
    stop_words: tuple[str, ...] | Literal[False] = ()  # added to the language's own; False keeps every word
    stem: bool = True
    pretokenized: bool = False
    synonyms: tuple[tuple[str, ...], ...] = ()  # in each group, the rest count as the first
    question: str = ""
    keep: tuple[str, ...] = ()  # texts that are never set aside

    @classmethod
    def checked(cls, **values: Any) -> Self:
        """Options from what a user gave, or from their own JSON."""
        unknown = values.keys() - {field.name for field in fields(cls)}
        if unknown:
            raise SettingError(f"There is no text setting {min(unknown)!r}.")
        for name in ("stop_words", "keep"):
            if values.get(name, False) is not False:
                values[name] = tuple(values[name])
        values["synonyms"] = tuple(tuple(group) for group in values.get("synonyms", ()))
        return cls(**values)
