"""The labelled corpora and the table format that all benchmarks share."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

SHARED = Path(os.environ.get("TEXTSWARM_SHARED", Path(__file__).resolve().parents[2] / "shared"))

STANDARD = (
    "r8-test",
    "r8-train",
    "agnews",
    "searchsnippets",
    "stackoverflow",
    "biomedical",
    "tweet",
    "googlenews-t",
)
RAW = ("banking77", "clinc150", "snips", "wikievents", "sib200-en", "arxiv")


def load(name: str) -> tuple[list[str], list[str]]:
    """The true labels and the texts of a file of `label<TAB>text` lines."""
    lines = (SHARED / "corpora" / f"{name}.tsv").read_bytes().decode().rstrip("\n").split("\n")
    pairs = [line.rstrip("\r").partition("\t") for line in lines]
    return [label for label, _, _ in pairs], [text for _, _, text in pairs]


def print_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    """Markdown, a row at a time, so that a long benchmark shows its progress."""
    _print_row(header)
    _print_row(["---"] * len(header))
    for row in rows:
        _print_row(row)
    print()


def _print_row(row: Sequence[object]) -> None:
    cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
    print("| " + " | ".join(cells) + " |", flush=True)
