"""Progress and summaries. Users' text is printed as text: never as markup, and never as control codes."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as Bars
from rich.table import Column, Table
from rich.text import Text

from textswarm.core.progress import Progress, silent

if TYPE_CHECKING:
    from textswarm.tables.reading import Corpus

SECONDS_BETWEEN_LINES = 5

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def plain(text: object) -> str:
    return _CONTROL.sub(" ", str(text))


class Terminal:
    def __init__(self, *, quiet: bool = False) -> None:
        self.quiet = quiet
        self._console = Console(markup=False, emoji=False, highlight=False)

    def say(self, line: str = "") -> None:
        if not self.quiet:
            self._console.print(plain(line), soft_wrap=True)

    def warn(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._console.print(f"Note: {plain(line)}", style="yellow", soft_wrap=True)

    def table(self, header: Sequence[str], rows: Iterable[Sequence[str]], *, left: int) -> None:
        """Figures stand to the right, and the column of names, at position `left`, to the left."""
        columns = [
            Column(Text(plain(title)), justify="left" if position == left else "right", overflow="fold")
            for position, title in enumerate(header)
        ]
        table = Table(*columns, box=None, pad_edge=False)
        for row in rows:
            table.add_row(*(Text(plain(cell)) for cell in row))
        if not self.quiet:
            self._console.print("", table, "", sep="\n")

    @contextmanager
    def progress(self, first_stage: str) -> Iterator[Progress]:
        """A bar on a screen, and a line now and then in a log."""
        if self.quiet or not self._console.is_interactive:
            yield silent if self.quiet else self._log()
            return
        columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
        with Bars(*columns, TimeElapsedColumn(), console=self._console, transient=True) as bars:
            task = bars.add_task(first_stage, total=None)
            # A bar that has once been full stops its clock, and the next stage goes on with the same bar.
            yield lambda stage, done: bars.update(
                task, description=plain(stage), total=1, completed=min(done, 0.999)
            )

    def _log(self) -> Progress:
        said_at = time.monotonic()

        def report(stage: str, done: float) -> None:
            nonlocal said_at
            if time.monotonic() - said_at >= SECONDS_BETWEEN_LINES:
                said_at = time.monotonic()
                self.say(f"{stage}: {done:.0%}")

        return report

    def describe(self, corpus: "Corpus") -> None:
        column = corpus.text_column if len(corpus.text_column) <= 70 else corpus.text_column[:69] + "…"
        how = corpus.used.summary()
        self.say(f"Read {len(corpus.table):,} rows from {corpus.name}" + (f" ({how})." if how else "."))
        self.say(f"Texts: {column}")
        self.warn(corpus.notices)

    def wrote(self, path: Path, warnings: Iterable[str] = ()) -> None:
        self.warn(warnings)
        self.say(f"Wrote {path}")
