"""The rows of a written codebook, checked and made into a `Codebook`."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from textswarm.core.errors import TextswarmError
from textswarm.core.wording import shortened
from textswarm.themes.codebook import LONGEST_NAME, Codebook, Theme

MOST_THEMES = 2000

_PATH_MARK = re.compile(r"\s*(?:-?>+(?![\s=]*\W?\d)|[»›→]|::|\\+)\s*")  # but "Wait > 30 min" is one name
_LISTED = re.compile(r"(?P<indent>\s*)(?:(?P<bullet>[-*+–]\s|[•·◦▪])|#+\s)?\s*(?P<name>.*)", re.DOTALL)
_NUMBERED = re.compile(r"(\d+(?:\.\d+)*)([.):]\s*(?!\d)|[.):]?\s+(?:[-–=]\s+)?)(\S.*)", re.DOTALL)


@dataclass(frozen=True)
class Entry:
    row: int  # as the user counts it, from 1
    name: str
    parent: str = ""  # a name or a code number
    number: str = ""
    description: str = ""
    words: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()

    def fault(self, problem: str) -> TextswarmError:
        named = f" ({shortened(self.name, 40)!r})" if self.name.strip() else ""
        return TextswarmError(f"Row {self.row:,} of the codebook{named} {problem}.")

    def too_deep(self) -> TextswarmError:
        return self.fault("is on a third level: a codebook has two, so move it up or join two names")


def tidy(text: str) -> str:
    return " ".join(text.split())


def name_key(name: str) -> str:
    return tidy(unicodedata.normalize("NFKC", name)).casefold()


def name_path(name: str) -> list[str]:
    """The names in "Parent > Child"."""
    return [part for part in _PATH_MARK.split(tidy(name)) if part]


def split_number(name: str) -> tuple[str, str]:
    """The number, if any, and the name in "1.2 Parking"."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], found[3]) if found else ("", name)


def to_codebook(entries: Sequence[Entry]) -> Codebook:
    if not entries:
        raise TextswarmError("The codebook has no themes: give at least one name.")
    if len(entries) > MOST_THEMES:
        raise TextswarmError(f"The codebook has over {MOST_THEMES:,} themes, which is the limit: give fewer.")
    parents = _parents(entries)
    order = sorted(range(len(entries)), key=lambda i: (parents.get(i, i), i in parents))
    ids = {position: theme_id for theme_id, position in enumerate(order)}
    return Codebook(
        tuple(
            Theme(
                ids[i],
                entries[i].name,
                parent=ids[parents[i]] if i in parents else None,
                description=entries[i].description,
                examples=entries[i].examples,
                rule=entries[i].words,
                code_number=entries[i].number,
                named_by_user=True,
            )
            for i in order
        )
    )


def _parents(entries: Sequence[Entry]) -> dict[int, int]:
    """Each child's position, and its parent's."""
    names: dict[str, int] = {}
    numbers: dict[str, int] = {}
    for i, entry in enumerate(entries):
        if not entry.name.strip() or len(entry.name) > LONGEST_NAME:
            raise entry.fault(f"needs a name of 1 to {LONGEST_NAME} characters")
        for kind, key, seen in (("name", entry.name, names), ("number", entry.number, numbers)):
            if key and (first := seen.setdefault(name_key(key), i)) != i:
                raise entry.fault(f"repeats the {kind} in row {entries[first].row:,}: give each its own")
    known, parents = numbers | names, {}
    for i, entry in enumerate(entries):
        if entry.parent:
            if name_key(entry.parent) not in known:
                missing = shortened(entry.parent, 40)
                raise entry.fault(f"has the parent {missing!r}, which is missing: add a row for it")
            parents[i] = known[name_key(entry.parent)]
    for child, parent in parents.items():
        if parent in parents:
            above = parent
            for _ in parents:
                above = parents.get(above, above)
                if above == child:
                    raise entries[child].fault("is in a loop of parents: leave one of them without a parent")
            raise entries[child].too_deep()
    return parents


def from_paths(paths: Sequence[Sequence[Entry]]) -> list[Entry]:
    """Each path is a theme, or a parent and a theme. A parent needs no row of its own."""
    entries: list[Entry] = []
    tops: dict[str, int] = {}
    implied: set[str] = set()
    for top, *below in paths:
        if below[1:]:
            raise below[1].too_deep()
        key = name_key(top.name)
        if key in implied and not below:
            entries[tops[key]] = top
            implied.remove(key)
        elif key not in tops or not below:
            tops[key] = len(entries)
            entries.append(top)
            implied |= {key} if below else set()
        entries += [replace(child, parent=top.name) for child in below]
    return entries


def from_one_column(entries: Sequence[Entry]) -> list[Entry]:
    """Finds the levels in names that are indented, numbered 1 and 1.1, or written as "Parent > Child"."""
    listed = [found for entry in entries if (found := _LISTED.fullmatch(entry.name))]
    depths = [(len(found["indent"].expandtabs(4)), bool(found["bullet"])) for found in listed]
    entries = [replace(entry, name=tidy(found["name"])) for entry, found in zip(entries, listed, strict=True)]
    if not any(entry.number for entry in entries):
        entries = _with_leading_numbers(entries, depths)
    if any(name_path(entry.name)[1:] for entry in entries):
        return from_paths([_path(entry) for entry in entries])
    by_number = _nested_by_number(entries)
    return by_number if any(entry.parent for entry in by_number) else _nested_by_depth(entries, depths)


def _path(entry: Entry) -> list[Entry]:
    *above, name = name_path(entry.name) or [entry.name]
    return [*(Entry(entry.row, parent) for parent in above), replace(entry, name=name)]


def _with_leading_numbers(entries: list[Entry], depths: list[tuple[int, bool]]) -> list[Entry]:
    """Only where a whole level is numbered, since a name may be "24 hour service"."""
    parts = [split_number(entry.name) for entry in entries]
    unnumbered = {depth for depth, (number, _) in zip(depths, parts, strict=True) if not number}
    parts = [
        ("", entry.name) if depth in unnumbered else part
        for entry, depth, part in zip(entries, depths, parts, strict=True)
    ]
    numbers = [number for number, _ in parts if number]
    are_codes = len(set(numbers)) == len(numbers)  # a list that starts again at 1 only counts its lines
    return [
        replace(entry, name=name, number=number if are_codes else "")
        for entry, (number, name) in zip(entries, parts, strict=True)
    ]


def _nested_by_number(entries: list[Entry]) -> list[Entry]:
    own = [re.sub(r"\.0*$", "", entry.number) for entry in entries]  # "1." and "1.0" head 1.1
    names = {number: entry.name for number, entry in zip(own, entries, strict=True) if number}
    above = [number.rpartition(".")[0] for number in own]
    if not names.keys() & set(above):
        return entries
    return [replace(entry, parent=names.get(up, up)) for entry, up in zip(entries, above, strict=True)]


def _nested_by_depth(entries: list[Entry], depths: list[tuple[int, bool]]) -> list[Entry]:
    # One stray space, as after a comma, is no indentation unless several rows have it.
    stray = sum(indent == 1 for indent, _ in depths) == 1
    depths = [(0 if stray and indent == 1 else indent, bullet) for indent, bullet in depths]
    nested: list[Entry] = []
    open_levels: list[tuple[tuple[int, bool], str]] = []
    for entry, depth in zip(entries, depths, strict=True):
        open_levels = [level for level in open_levels if level[0] < depth]
        nested.append(replace(entry, parent=open_levels[-1][1] if open_levels else ""))
        open_levels.append((depth, entry.name))
    return nested
