"""The text settings of `textswarm.cluster`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, Self

from textswarm.core.errors import SettingError
from textswarm.core.settings import Setting
from textswarm.text.languages import LANGUAGES

STEM = Setting("stem", "Merge word forms", True, "Count “delay”, “delays” and “delayed” as one word.")
PRETOKENIZED = Setting(
    "pretokenized",
    "Already split into words",
    False,
    "Take the space-separated tokens exactly as they are, and keep every one.",
)
WHOLE_TEXTS = Setting(
    "whole_texts",
    "Keep signatures, quotes and logs",
    False,
    "Use each text whole, with its signature, quoted reply, disclaimer, template, pasted log and @handles.",
)
_COMMA = re.compile(r"[,;\n，、]")


@dataclass(frozen=True)
class TextOptions:
    language: str = "auto"  # or codes joined by commas, the main language first
    stop_words: tuple[str, ...] | Literal[False] = ()  # added to the language's own; False keeps every word
    stem: bool = True
    pretokenized: bool = False
    synonyms: tuple[tuple[str, ...], ...] = ()  # in each group, the rest count as the first
    question: str = ""  # what the texts answer
    keep: tuple[str, ...] = ()  # texts that are never set aside
    whole_texts: bool = False  # True keeps what is not the message, such as a signature

    @classmethod
    def checked(cls, **values: Any) -> Self:
        """Options from what a user gave, or from their own JSON. None stands for the default."""
        names = [field.name for field in fields(cls)]
        if unknown := values.keys() - names:
            raise SettingError(f"There is no text setting {min(unknown)!r}: use {', '.join(names)}.")
        checks: dict[str, Any] = {
            "language": _language,
            "stop_words": _stop_words,
            "stem": STEM.check,
            "pretokenized": PRETOKENIZED.check,
            "whole_texts": WHOLE_TEXTS.check,
            "synonyms": _synonyms,
            "question": _question,
            "keep": lambda value: tuple(
                sorted(_strings("keep", [value] if isinstance(value, str) else value))
            ),
        }
        return cls(**{name: checks[name](value) for name, value in values.items() if value is not None})

    @property
    def cleans(self) -> bool:
        """Whether what is not the message is left out."""
        return not (self.whole_texts or self.pretokenized)

    @property
    def languages(self) -> list[str]:
        """The languages that the user chose; none where they are to be detected."""
        return [] if self.language == "auto" else self.language.split(",")


def _strings(name: str, value: Any) -> list[str]:
    """The distinct entries of a list, or of one string with commas."""
    entries = _COMMA.split(value) if isinstance(value, str) else value
    entries = list(entries) if isinstance(entries, Iterable) else [entries]
    for entry in entries:
        if not isinstance(entry, str) or not isinstance(value, Iterable):
            raise SettingError(f"{name} cannot hold {entry!r}: give a list of strings.")
    return list(dict.fromkeys(entry.strip() for entry in entries if entry.strip()))


def _language_code(name: str) -> str | None:
    """The code for "es", "Spanish" or "es-MX"."""
    plain = re.split("[-_]", name.strip().lower())[0]
    return next((code for code, title in LANGUAGES.items() if plain in (code, title.lower())), None)


def _language(value: Any) -> str:
    codes = []
    for name in _strings("language", value):
        code = _language_code(name)
        if code is None and name.lower() != "auto":
            raise SettingError(f"language cannot be {name!r}: give auto, or one of {', '.join(LANGUAGES)}.")
        codes.append(code)
    return ",".join(dict.fromkeys(filter(None, codes))) or "auto"


def _stop_words(value: Any) -> tuple[str, ...] | Literal[False]:
    if isinstance(value, bool):
        return () if value else False
    return tuple(sorted(_strings("stop_words", ",".join(_strings("stop_words", value)))))


def _synonyms(value: Any) -> tuple[tuple[str, ...], ...]:
    """Groups from lists, from lines such as "coach, shuttle = bus", or from a mapping.

    A mapping is {variant: word} or {word: [variants]}.
    """
    if isinstance(value, Mapping):
        value = [
            [other, key] if isinstance(other, str) else [key, *_strings("synonyms", other)]
            for key, other in value.items()
        ]
    elif isinstance(value, str):
        value = re.split(r"[;\n]", value)
    elif not isinstance(value, Iterable):
        raise SettingError(f"synonyms cannot be {value!r}: give groups such as 'coach, shuttle = bus'.")
    groups = [
        _strings("synonyms", ",".join(group.split("=")[::-1]) if isinstance(group, str) else group)
        for group in value
    ]
    for group in groups:
        if len(group) == 1:
            raise SettingError(f"The synonym {group[0]!r} stands alone: write 'coach, shuttle = bus'.")
    return tuple(tuple(group) for group in groups if group)


def _question(value: Any) -> str:
    if not isinstance(value, str):
        raise SettingError(f"question cannot be {value!r}: give the words of the question as one string.")
    return value.strip()
