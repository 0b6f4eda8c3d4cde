"""Finding a column by what a user calls it, and guessing which hold the texts and the labels."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from numbers import Integral
from typing import TypeAlias

import pandas as pd

from textswarm.core.errors import SettingError
from textswarm.tables.reading.grid import listed
from textswarm.tables.reading.names import LABEL_NAMES, TEXT_NAMES, name_words, word_count

ColumnKey: TypeAlias = str | int  # a name, or a position counted from 1

_SAMPLE_CELLS = 40_000
_WORDS_THAT_COUNT = 40  # in one cell, so that a few essays do not outweigh a column of answers
_NEAR_ENOUGH = 0.9  # of the best column's score; the first such column is taken
_NOT_PROSE = {"name", "names", "author", "authors", "address", "email", "url", "link", "agent", "file", "id"}
_TITLES = ("title", "article title", "document title", "ti")
_ABSTRACTS = ("abstract", "abstract note", "ab")


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def find_name(key: ColumnKey, names: Sequence[str], kind: str = "column") -> str:
    """A name wins over a position. Case and spacing may differ, and the start of a long name is enough."""
    if isinstance(key, str):
        if key in names:
            return key
        if re.fullmatch(r"\d{1,9}", key):
            return find_name(int(key), names, kind)
        wanted = _plain(key).rstrip("…")
        found = [name for name in names if _plain(name) == wanted]
        if not found and len(wanted) >= 10:
            found = [name for name in names if _plain(name).startswith(wanted)]
        if len(found) == 1:
            return found[0]
        if found:
            positions = ", ".join(str(names.index(name) + 1) for name in found)
            raise SettingError(f"Several {kind}s match {listed([key])}: give its position ({positions}).")
    elif isinstance(key, Integral) and not isinstance(key, bool) and 1 <= key <= len(names):
        return names[key - 1]
    raise SettingError(
        f"There is no {kind} {key!r}: give a position from 1 to {len(names):,}, "
        f"or one of {listed(names, 12)}."
    )


def likeliest_text_columns(table: pd.DataFrame) -> tuple[str, ...]:
    """The column with the most varied words, or a bibliography's title and abstract."""
    names = {_plain(name): name for name in table.columns}
    title, abstract = (next((names[n] for n in known if n in names), None) for known in (_TITLES, _ABSTRACTS))
    if title and abstract:
        return title, abstract
    sample = table.iloc[:: max(1, len(table) // max(_SAMPLE_CELLS // table.shape[1], 20))]
    scores = {name: _text_score(name, sample[name]) for name in table.columns}
    best = max(scores.values())
    return (next(name for name, score in scores.items() if score >= _NEAR_ENOUGH * best),)


def _text_score(name: str, cells: pd.Series) -> float:
    # Ticked options, joined in one cell, vary only in how they combine.
    distinct = {item for cell in cells.unique().tolist() for item in cell[:400].split("; ")}
    # A first word counts for little: any column of codes or categories has one.
    words = sum(max(min(word_count(cell), _WORDS_THAT_COUNT) - 0.75, 0) for cell in distinct)
    hints = set(name_words(name))
    weight = 0.25 if len(hints) <= 3 and hints & _NOT_PROSE else 2 if hints & TEXT_NAMES else 1
    return weight * (words + 0.01 * sum(not cell.isascii() for cell in distinct) + 0.001)


def likeliest_label_column(table: pd.DataFrame, text_columns: Sequence[str]) -> str | None:
    """A column that is named like a label or, in a file of two nameless columns, the other one."""
    others = [name for name in table.columns if name not in text_columns]
    named = [
        name
        for name in others
        if (words := name_words(name)) and len(words) <= 2 and words[-1] in LABEL_NAMES
    ]
    nameless = others if list(table.columns) == ["Column 1", "Column 2"] else []
    return next((name for name in named + nameless if 1 < table[name].nunique() < len(table)), None)


def numbered_groups(names: Sequence[str]) -> list[list[str]]:
    """Columns whose names differ only by a number, as those of one question with several boxes do."""
    groups = defaultdict(list)
    for name in names:
        groups[re.sub(r"\d+(?=\D*$)", "#", name.strip()[:500])].append(name)
    return [
        group for pattern, group in groups.items() if len(group) > 1 and pattern not in ("Column #", "Q#")
    ]
