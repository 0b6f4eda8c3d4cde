"""One file to its reader, chosen by its content first and its extension second."""

import re
from dataclasses import replace

from textswarm.core.errors import TextswarmError
from textswarm.tables.reading.decoding import decode, lines, unfenced
from textswarm.tables.reading.formats import CATALOGUE, DELIMITED_SUFFIXES, TABLE_SUFFIXES
from textswarm.tables.reading.formats.delimited import read_delimited, read_lines
from textswarm.tables.reading.grid import Parsed, gather_records
from textswarm.tables.reading.options import Limits, ReadOptions
from textswarm.tables.reading.sources import NamedBytes, damaged

_MARKUP = re.compile(r"\s*(?:<\?xml\s|<!doctype html|<html[\s>]|<table[\s>]|\{\\rtf)", re.IGNORECASE)
_OTHER_STRUCTURE = re.compile(
    r"\s*(?:#!/|<\?php|BEGIN:V[A-Z]+\s|\\documentclass|\[Script Info\]|(?:var|let|const) \w+ ?= ?[\[{]"
    r"|window\.[\w.]+ ?=|From \S+ \w{3} \w{3} .*\r?\n[\w-]+: |(?:Return-Path|Delivered-To|MIME-Version): )"
)
_CODE_LINE = re.compile(
    r"""</?[A-Za-z][\w:.-]*(?:\s[^<>]*)?/?>.*>$|</?[A-Za-z][\w:.-]*(?:\s+[\w:-]+=.*|/?>)$|<!--|/\*|\*/|//\s
    |[\])}]+[;,]?$|[\[{]$|[^\s"].*[\w)>]\s?\{$|\\[a-z]+[{\[]|"[\w-]+"\s?:\s?["\[{\dtfn]|\[[\w.-]+\]$
    |(?:[\w*<>]+\s){0,3}[A-Za-z_$][\w.$\[\]"']*\s?(?:[-+:]?=|<-)\s?(?:[\d"'\[{]|.*\w[(\[._]\S|.*;$)
    |[\w.$]+\(.*[(),];?$|[a-z-]+:\s?[^\s:]+;$
    |(?:def|class|if|elif|for|while|with|except)\s.*[\w)\]]:$|(?:else|try):$|return\b.*[;)\]]$|return\s\S+$
    |import\s[\w.]+(?:\sas\s\w+)?;?$|(?:import|from)\s.*\b(?:import|from)\s\S+(?:,\s\w+)*$|\#include|package\s\S+$
    |(?:SELECT|FROM|WHERE|INSERT\sINTO|CREATE\sTABLE|DROP\sTABLE|GROUP\sBY|ORDER\sBY)\s.*[a-z_*(]""",
    re.VERBOSE,
)
_CODE_SUFFIXES = (
    ".bat .c .cfg .cpp .css .do .go .h .htm .html .ini .java .js .jsx .kt .lua .php .ps1 .py .r .rb .rs .sas "
    ".scss .sh .sps .sql .svg .swift .tex .toml .tsx .vue .xml .yaml .yml"
)


def read_file(file: NamedBytes, options: ReadOptions, limits: Limits) -> Parsed:
    if not file.data:
        return Parsed(gather_records([], file.name, limits))
    for each in CATALOGUE.values():
        if each.binary and each.reader.recognises(file.data):
            return each.reader.read(file.data, file.name, options, limits)
        if each.binary and file.suffix in each.suffixes.split() and len(file.data) < 16:
            raise damaged(file.name)
    text, encoding = decode(file, options.encoding)
    if options.encoding is None and text.isascii() and len(text) == len(file.data):
        encoding = "ASCII"  # the name that fits, in place of a superset's
    parsed = _read_text(unfenced(text), file, replace(options, encoding=encoding, sheet=None), limits)
    if options.encoding is None and not text.isascii() and not encoding.lower().startswith("utf"):
        parsed.notices.append(f"The encoding was taken to be {encoding}. If letters look wrong, set another.")
    return parsed


def text_format(text: str, suffix: str) -> str | None:
    """The format of the catalogue that this is, if any."""
    for name, each in CATALOGUE.items():
        if each.binary or (each.quotable and suffix in DELIMITED_SUFFIXES):
            continue
        if suffix in each.suffixes.split() or each.reader.recognises(text):
            return name
    return None


def _refuse_code_and_markup(text: str, file: NamedBytes) -> None:
    """Their lines are not texts, and would give themes of tags and keywords."""
    root = re.match(r"\s*<([A-Za-z][\w:.-]{0,60})[^<>]{0,500}>\s*<", text[:1000])
    if _MARKUP.match(text[:1000]) or (root and text[-100:].rstrip().endswith(f"</{root[1]}>")):
        raise TextswarmError(
            f"{file.name} is a web page, XML or rich text: open it and save it as xlsx, CSV or plain "
            "text, or set the format to read it as it is."
        )
    if file.suffix in DELIMITED_SUFFIXES:
        return
    written = [line.strip()[:300] for line in lines(text[:20_000]) if line.strip()]
    coded = sum(bool(_CODE_LINE.match(line)) for line in written)
    mostly = coded >= 3 and 2 * coded > len(written)
    if mostly or file.suffix in _CODE_SUFFIXES.split() or _OTHER_STRUCTURE.match(text[:1000]):
        raise TextswarmError(
            f"{file.name} is source code or markup that textswarm does not know: export its texts as CSV or "
            "JSON, or set the format to lines to read it as it is."
        )


def _read_text(text: str, file: NamedBytes, options: ReadOptions, limits: Limits) -> Parsed:
    kind = options.format
    if kind in (None, "pasted") and options.separator is None:
        kind = text_format(text, file.suffix)
        if kind is None:
            _refuse_code_and_markup(text, file)
    used = ReadOptions(format=kind, encoding=options.encoding)
    if kind in CATALOGUE:
        return replace(CATALOGUE[kind].reader.read(text, file.name, options, limits), used=used)
    if kind == "documents":
        return Parsed(gather_records([{"text": text.strip()}], file.name, limits), used)
    if kind == "lines":
        return read_lines(text, file.name, options, limits)
    expect_table = kind == "delimited" or file.suffix in TABLE_SUFFIXES
    return read_delimited(text, file.name, options, limits, expect_table=expect_table)
