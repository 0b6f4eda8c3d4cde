"""BibTeX, with its LaTeX as plain text."""

import logging
import re
from contextlib import suppress
from functools import cache
from typing import Any

from textswarm.core.errors import TextswarmError
from textswarm.core.wording import counted
from textswarm.tables.reading.grid import Parsed, gather_records
from textswarm.tables.reading.options import Limits, ReadOptions

_ENTRY = re.compile(r"^[ \t]*@[A-Za-z]+\s*[{(][^,\n]*,\s*[\w-]+\s*=", re.MULTILINE)
_VERBATIM = {"url", "doi", "file", "eprint"}
# Databases leave these unescaped, and LaTeX would drop the rest of the line after "50%".
_MEANT_AS_TEXT = re.compile(r"(?<!\\)(?:[%&#]|\$(?=\d[\d.,]*(?:\s|$))|~(?=\d))")


def recognises(text: str) -> bool:
    return _ENTRY.search(text[:5000]) is not None


def read(text: str, name: str, options: ReadOptions, limits: Limits) -> Parsed:
    import bibtexparser
    from bibtexparser.model import Entry, ParsingFailedBlock

    for library in ("bibtexparser", "pylatexenc"):
        logging.getLogger(library).setLevel(logging.CRITICAL)  # the notice says it
    records, broken = [], []
    for block in bibtexparser.parse_string(text).blocks:
        # A repeated key or field fails a block, which is whole nonetheless.
        entry = block.ignore_error_block if isinstance(block, ParsingFailedBlock) else block
        if isinstance(entry, Entry):
            fields = {field.key.lower(): str(field.value) for field in entry.fields}
            if entry is not block:
                fields = {key: re.sub(r'(?s)^"(.*)"$|^\{(.*)\}$', r"\1\2", v) for key, v in fields.items()}
            plain = {key: value if key in _VERBATIM else _plain(value) for key, value in fields.items()}
            records.append({"key": entry.key, "entry type": entry.entry_type} | plain)
        elif entry is None:
            broken.append((block.start_line or 0) + 1)
    if not records:
        raise TextswarmError(f"{name} has no whole BibTeX entry: export it again, or choose another format.")
    table = gather_records(records, name, limits)
    parsed = Parsed(table, text_columns=tuple(field for field in ("title", "abstract") if field in table))
    if broken:
        parsed.notices.append(
            f"Left out {counted(len(broken), 'entry', 'entries')} with a brace, a quotation mark or a comma "
            f"missing (first: line {broken[0]:,})."
        )
    return parsed


def _plain(latex: str) -> str:
    if "\\" in latex or "$" in latex:  # most fields have neither, and the converter is slow
        with suppress(Exception):  # it fails in many ways on LaTeX that is wrong, which is then kept
            return " ".join(_converter().latex_to_text(_MEANT_AS_TEXT.sub(_escaped, latex)).split())
    text = re.sub(r"[{}]", "", re.sub(r"~(?!\d)", " ", latex))
    return " ".join(text.replace("---", "—").replace("--", "–").split())


def _escaped(sign: re.Match[str]) -> str:
    return r"\textasciitilde{}" if sign[0] == "~" else "\\" + sign[0]


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
