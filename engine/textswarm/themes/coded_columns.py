"""The themes that a person has already given to some rows of a table."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import pandas as pd

from textswarm.core.errors import TextswarmError
from textswarm.core.wording import shortened
from textswarm.tables.reading.cells import cell_text
from textswarm.tables.reading.columns import ColumnKey, find_name
from textswarm.tables.reading.grid import listed
from textswarm.themes.codebook import LONGEST_NAME, Codebook
from textswarm.themes.outline import (
    MOST_THEMES,
    Entry,
    from_paths,
    name_key,
    name_path,
    split_number,
    tidy,
    to_codebook,
)

Answers = dict[int, frozenset[int]]

_TICKED = {"1", "x", "y", "yes", "true", "checked", "selected", "ja", "oui", "sí", "sim", "wahr", "✓", "✔"}
_UNTICKED = {"0", "n", "no", "false", "unchecked", "not selected", "nein", "nee", "non", "não", "falsch", "-"}
_NO_THEME = {"-", "none", "no theme", "no code", "fits no theme", "[]"}
_MISSING = {"na", "n/a", "nan", "null", "#n/a"}
_SEPARATOR = re.compile(r"([;,|/+&\r\n\t，；、]|(?<=\d) +(?=\d))")
_WRAPPING = "[]{}'\" "  # of a list that a script wrote into a cell


def coded_answers(
    table: pd.DataFrame, columns: ColumnKey | Sequence[ColumnKey], codebook: Codebook | None = None
) -> tuple[Codebook, Answers]:
    """The codebook, made from the codes if there is none, and the themes of each row that is not blank.

    Rows are positions from 0. A column holds names or code numbers, or ticks for the theme in its header.
    """
    titles = [str(title) for title in table.columns]
    keys = columns if isinstance(columns, list | tuple) else [columns]
    cells = {}
    for title in dict.fromkeys(find_name(key, titles) for key in keys):  # type: ignore[arg-type]
        column = table.iloc[:, titles.index(title)].astype(object)
        cells[title] = [cell_text(cell).strip() for cell in column.where(column.notna(), "")]
    if not any(map(any, cells.values())):
        raise TextswarmError(f"Nothing is coded in {listed(list(cells))}: choose a column that holds codes.")
    ticks = {title for title, column in cells.items() if _holds_ticks(title, column)}
    if codebook is None:
        ticks = ticks if len(ticks) == len(cells) else set()
        codebook = _from_codes(list(map(tidy, cells)) if ticks else _codes(cells.values()))
    finder = _Finder(codebook)
    answers: Answers = {}
    for title, column in cells.items():
        meanings = finder.meanings(title, column, ticks=title in ticks)
        for row, cell in enumerate(column):
            if (themes := meanings[cell]) is not None:
                answers[row] = answers.get(row, themes) | themes
    return codebook, dict(sorted(answers.items()))


def _holds_ticks(title: str, column: list[str]) -> bool:
    """Refuses a column of ticks with a slip in it, in which 0 and 1 would otherwise be taken for codes."""
    counts = Counter(filter(None, column))
    keys = {cell: _tick_key(cell) for cell in counts}
    odd = [
        cell for cell, key in keys.items() if key not in {name_key(title)} | _TICKED | _UNTICKED | _MISSING
    ]
    few = 4 * sum(counts[cell] for cell in odd) <= counts.total()
    if odd and few and "0" in keys.values() and not any(keys[cell].isdigit() for cell in odd):
        raise TextswarmError(
            f"Row {column.index(odd[0]) + 1:,} of {listed([title])} has {listed(odd[:1])} among its ticks: "
            "make it 1 or 0, or leave it blank."
        )
    return not odd


def _tick_key(cell: str) -> str:
    """A number is 0 or 1 however it is written."""
    return re.sub(r"^\+?0*([01])(?:[.,]0*)?(?:e\+?0+)?$", r"\1", name_key(cell))


def _number_key(number: str) -> str:
    """A spreadsheet turns 01 into 1, and a script turns 1 into 1.0."""
    return re.sub(r"^0+(?=\d)|\.0*$", "", name_key(number))


class _Finder:
    def __init__(self, codebook: Codebook) -> None:
        numbered = [theme for theme in codebook if theme.code_number]
        self.exact = {name_key(theme.code_number): theme.id for theme in numbered}
        self.exact |= {name_key(theme.name): theme.id for theme in codebook}
        self.numbers = {_number_key(key): theme for key, theme in self.exact.items()}
        self.paths: dict[tuple[str, ...], int] = {
            (name_key(codebook[theme.parent].name), name_key(theme.name)): theme.id
            for theme in codebook
            if theme.parent is not None
        }

    def meanings(self, title: str, column: list[str], *, ticks: bool) -> dict[str, frozenset[int] | None]:
        """The themes in each distinct cell, or None where it is blank."""
        theme = self._in_header(title) if ticks else None
        meanings: dict[str, frozenset[int] | None] = {}
        for cell in dict.fromkeys(column):
            key = name_key(cell)
            if not key or (key in _MISSING and (theme is not None or key not in self.exact)):
                meanings[cell] = None
            elif theme is not None:
                meanings[cell] = frozenset(() if _tick_key(cell) in _UNTICKED else [theme])
            else:
                meanings[cell], unknown = self._in_cell(cell)
                if unknown and ticks:
                    raise TextswarmError(
                        f"The column {listed([title])} is no theme of the codebook: add it, or leave it out."
                    )
                if unknown:
                    raise TextswarmError(
                        f"Row {column.index(cell) + 1:,} of {listed([title])} has the code "
                        f"{listed([unknown])}, which is not in the codebook: add it, or correct the cell."
                    )
        return meanings

    def _one(self, code: str) -> int | None:
        for text in (code, code.strip(_WRAPPING)):
            key = name_key(text)
            found = (
                self.exact.get(key),
                self.numbers.get(_number_key(key)),
                self.paths.get(tuple(name_path(key))),
                self.paths.get(tuple(part.strip() for part in re.split(r":|\s-\s", key, maxsplit=1))),
                None if re.fullmatch(r"[\d\W]+", key) else self.exact.get(split_number(key)[1]),
            )
            if (theme := next((each for each in found if each is not None), None)) is not None:
                return theme
        return None

    def _in_header(self, title: str) -> int | None:
        """Such as "Parking", "Q5_Parking" or "Why? - Parking"."""
        starts = [0, *(mark.end() for mark in re.finditer(r"[_:.\[]|\s-\s", title))]
        endings = [form for start in starts for form in (title[start:], title[start:].replace("_", " "))]
        named = (self._one(ending) for ending in endings if ending == title or not ending.isdigit())
        return next((theme for theme in named if theme is not None), None)

    def _in_cell(self, cell: str) -> tuple[frozenset[int], str]:
        """The themes, and the first code that is none. The longest match wins: a name may hold a comma."""
        pieces, themes, start = _SEPARATOR.split(cell), set(), 0
        while start < len(pieces):
            for end in range(min(len(pieces), start + LONGEST_NAME + 1), start, -2):
                if (theme := self._one("".join(pieces[start:end]))) is not None:
                    themes.add(theme)
                    break
            else:
                if pieces[start].strip(_WRAPPING) and name_key(pieces[start]) not in _NO_THEME:
                    return frozenset(), tidy(pieces[start])
            start = end + 1
        return frozenset(themes), ""


def _codes(columns: Iterable[list[str]]) -> list[str]:
    """Each code once: numbers in their order, and names as they are met."""
    cells = list(dict.fromkeys(cell for column in columns for cell in column if cell))
    if all(cell.startswith("[") and cell.endswith("]") for cell in cells):
        codes = [code.strip(_WRAPPING) for cell in cells for code in re.split(r"(?<=['\"\d]),", cell)]
    else:
        separator = _separator(cells)
        codes = [tidy(code) for cell in cells for code in re.split(separator, cell)]
    unique = {name_key(code): code for code in reversed(codes) if code}
    codes = [
        unique[key] for key in dict.fromkeys(map(name_key, codes)) if key and key not in _NO_THEME | _MISSING
    ]
    if all(re.fullmatch(r"\d{1,9}(?:\.\d{1,9})*", code) for code in codes):
        codes.sort(key=lambda code: [int(part) for part in code.split(".")])
    return codes


def _separator(cells: list[str]) -> str:
    """A comma or a slash is part of a name, unless what it separates also turns up in other company."""
    if all(re.fullmatch(r"[\d\W]+", cell) for cell in cells):
        return _SEPARATOR.pattern.replace("(", "(?:", 1)
    marks = ";|\r\n\t；"
    parts = {name_key(part) for cell in cells for part in re.split(f"[{marks}]", cell)}
    for mark in ",，、/+":
        seen = Counter(piece.strip() for part in parts for piece in set(part.split(mark)))
        split = [part.split(mark) for part in parts if mark in part]
        if 2 * sum(all(seen[piece.strip()] > 1 for piece in pieces) for pieces in split) >= len(split) > 0:
            marks += mark
            break
    return f"[{marks}]"


def _from_codes(codes: list[str]) -> Codebook:
    longest = max(codes, key=len, default="")
    if len(codes) > MOST_THEMES or len(longest) > LONGEST_NAME:
        raise TextswarmError(
            f"The coded column holds texts, such as {shortened(longest, 40)!r}: choose one that holds codes."
        )
    paths = [name_path(code) or [code] for code in codes]
    uses = Counter(name_key(path[-1]) for path in paths if path[1:])
    uses.update({name_key(path[0]) for path in paths})
    entries = []
    for row, (code, path) in enumerate(zip(codes, paths, strict=True), 1):
        # An "Other" under each of two parents, or a third level, keeps its whole path as its name.
        name = path[1] if len(path) == 2 and uses[name_key(path[1])] == 1 else code
        theme = Entry(row, name)
        entries.append([replace(theme, name=path[0]), theme] if path[1:] else [theme])
    return to_codebook(from_paths(entries))
