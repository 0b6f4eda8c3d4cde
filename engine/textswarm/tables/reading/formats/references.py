"""Bibliographies with a tag at the start of each field: RIS, PubMed's MEDLINE and Web of Science.

The three differ only in their tags, so one parser serves them. It keeps a last record that has no end mark,
which rispy's own drops.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rispy.config import TAG_KEY_MAPPING, WOK_TAG_KEY_MAPPING

from textswarm.core.errors import TextswarmError
from textswarm.tables.reading.decoding import lines
from textswarm.tables.reading.grid import Parsed, gather_records
from textswarm.tables.reading.options import Limits, ReadOptions

_MEDLINE_NAMES = {
    "PMID": "pmid",
    "AU": "authors",
    "FAU": "author_full_names",
    "AD": "author_address",
    "DP": "date",
    "JT": "journal",
    "LA": "language",
    "MH": "mesh_terms",
    "OT": "keywords",
    "PT": "publication_type",
}
_TEXT_NAMES = {"TI": "title", "AB": "abstract"}
_FILE_TAGS = {"ER", "EF", "FN", "VR"}  # these mark out the file and its records, and hold no data


@dataclass(frozen=True)
class _Style:
    sign: re.Pattern[str]  # found near the top of such a file
    first_tag: str
    field: re.Pattern[str]
    names: Mapping[str, str]
    listed_by_line: frozenset[str] = frozenset()  # tags whose further lines are further items


_STYLES = (
    _Style(
        re.compile(r"(?<![^\r\n])TY {1,2}- \w+\s+[A-Z][A-Z0-9] {1,2}-"),
        "TY",
        re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s|$)(.*)"),
        TAG_KEY_MAPPING | _TEXT_NAMES | {"T1": "title", "N2": "abstract"},
        frozenset({"KW"}),
    ),
    _Style(
        re.compile(r"(?<![^\r\n])PMID- ?\d+\s+[A-Z]{2,4} *- "),
        "PMID",
        re.compile(r"(?=.{4}-)([A-Z]{2,4}) *- ?(.*)"),
        _MEDLINE_NAMES | _TEXT_NAMES,
    ),
    _Style(
        re.compile(r"(?<![^\r\n])PT [A-Z] *[\r\n]+[A-Z][A-Z0-9] "),
        "PT",
        re.compile(r"([A-Z][A-Z0-9])(?: |$)(.*)"),
        WOK_TAG_KEY_MAPPING | _TEXT_NAMES,
        frozenset({"AU", "AF", "BA", "BF", "BE", "C1", "CR"}),
    ),
)


def _style(text: str) -> _Style | None:
    return next((style for style in _STYLES if style.sign.search(text[:2000])), None)


def recognises(text: str) -> bool:
    return _style(text) is not None


def read(text: str, name: str, options: ReadOptions, limits: Limits) -> Parsed:
    style = _style(text)
    if style is None:
        raise TextswarmError(
            f"{name} has no RIS, MEDLINE or Web of Science record: export it again, or choose another format."
        )
    return Parsed(gather_records(_records(text, style), name, limits))


def _records(text: str, style: _Style) -> Iterator[dict[str, str]]:
    fields: list[tuple[str, list[str]]] = []
    for line in lines(text):
        found = style.field.match(line.rstrip().lstrip("\ufeff"))
        if found is None:
            if fields and line.strip():
                fields[-1][1].append(line.strip())
            continue
        if fields and found[1] in (style.first_tag, "ER"):
            yield _record(fields, style)
            fields = []
        if found[1] not in _FILE_TAGS:
            fields.append((found[1], [found[2].strip()]))
    if fields:
        yield _record(fields, style)


def _record(fields: list[tuple[str, list[str]]], style: _Style) -> dict[str, str]:
    values: dict[str, dict[str, None]] = {}
    for tag, parts in fields:
        value = ("; " if tag in style.listed_by_line else " ").join(filter(None, parts))
        values.setdefault(style.names.get(tag, tag), {})[value] = None  # AB and N2 often hold the same text
    return {name: (" " if name == "abstract" else "; ").join(items) for name, items in values.items()}
