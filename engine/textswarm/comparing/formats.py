"""Tables as LaTeX and as a web page, in which users' text stays text."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

import pandas as pd

from textswarm.methods.catalogue import METHODS

SHOWN_DIGITS = 3
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # At the start of a row, either would be read as an option of the line break before it.
        "[": "{[}",
        "*": "{*}",
    }
)
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0303\u0308\u030a\u030c\u0327]")
_OTHERS_IN_PDFLATEX = "ßæÆøØœŒłŁ“”‘’–—…"
_UNICODE_TEXT = r"\providecommand{\unicodetext}[1]{\ifdefined\Umathcode #1\else ?\fi}"
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<style>
:root {{ color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }}
body {{ max-width: 80rem; margin: 2rem auto; padding: 0 1rem }}
table {{ border-collapse: collapse; font-variant-numeric: tabular-nums }}
th, td {{ padding: .25rem .6rem; border-bottom: 1px solid #8885; text-align: left }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def titled(table: pd.DataFrame) -> pd.DataFrame:
    """With every method under its title, as the verdict and the notes have them."""
    titles = {name: method.title for name, method in METHODS.items()}
    return table.replace(dict.fromkeys(("method", "ahead", "behind"), titles)).rename(columns=titles)


def latex(table: pd.DataFrame, caption: str) -> str:
    """A table that is scaled to the width of the text."""
    alignment = "".join("r" if pd.api.types.is_numeric_dtype(kind) else "l" for kind in table.dtypes)
    lines = [
        r"% Needs \usepackage{booktabs, graphicx}",
        r"\begin{table}",
        r"\centering",
        _UNICODE_TEXT + " % pdfLaTeX lacks most scripts; XeLaTeX and LuaLaTeX print them",
        rf"\caption{{{_escaped(caption)}}}",
        r"\resizebox{\linewidth}{!}{%",
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        _latex_row(table.columns),
        r"\midrule",
        *map(_latex_row, table.itertuples(index=False)),
        r"\bottomrule",
        r"\end{tabular}}",
        r"\end{table}",
    ]
    if not any(r"\unicodetext{" in line for line in lines):
        del lines[3]
    return "\n".join(lines) + "\n"


def web_page(title: str, sentences: Iterable[str], tables: Mapping[str, pd.DataFrame]) -> str:
    parts = [f"<p>{html.escape(sentence)}</p>" for sentence in sentences]
    for name, table in tables.items():
        cells = table.astype(object).map(shown)
        parts += [f"<h2>{html.escape(name)}</h2>", cells.to_html(index=False, border=0)]
    return _PAGE.format(title=html.escape(title), body="\n".join(parts))


def shown(cell: Any) -> str:
    if pd.isna(cell):
        return ""
    return f"{cell:.{SHOWN_DIGITS}f}" if isinstance(cell, float) else str(cell)


def _latex_row(cells: Iterable[Any]) -> str:
    return " & ".join(_escaped(shown(cell)) for cell in cells) + r" \\"


def _escaped(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    line = unicodedata.normalize("NFC", " ".join(printable.split())).translate(_LATEX)
    runs = ((is_known, "".join(run)) for is_known, run in groupby(line, _pdflatex_knows))
    return "".join(run if is_known else rf"\unicodetext{{{run}}}" for is_known, run in runs)


def _pdflatex_knows(character: str) -> bool:
    accented = character < "\u0180" and _ACCENTED.fullmatch(unicodedata.normalize("NFD", character))
    return bool(accented) or character.isascii() or character in _OTHERS_IN_PDFLATEX
