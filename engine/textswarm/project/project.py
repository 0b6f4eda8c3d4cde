"""One analysis, from a run to what is handed over."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from textswarm.clustering.request import Request
from textswarm.clustering.result import Result
from textswarm.clustering.run import Run
from textswarm.clustering.workbench import Workbench
from textswarm.core.arrays import Floats
from textswarm.core.disk import check_destination, write_atomically
from textswarm.core.errors import SettingError, TextswarmError
from textswarm.core.parallel import ALL_CORES
from textswarm.core.progress import Progress, silent
from textswarm.core.settings import Setting
from textswarm.insight.breakdown import Breakdown
from textswarm.insight.layout import umap_layout
from textswarm.insight.segments import BINS, MAX_GROUPS, by_segment
from textswarm.insight.structure import structure
from textswarm.insight.timeline import over_time
from textswarm.project import archive, project_file, questions, reproducing, summary
from textswarm.project.correctable import Correctable, Texts
from textswarm.project.edits import Coding, History
from textswarm.project.labelling import FITS_NONE, Origin, as_result, fitted_to, label_rows
from textswarm.project.rows import BASES, SET_ASIDE_BY_HAND, Base, LabelledRows
from textswarm.tables.reading import Corpus, Limits, NamedBytes
from textswarm.tables.writing import Written, csv_bytes, workbook_bytes
from textswarm.text.selection import Answers, Mask, Selection

SHARE_OF = Setting(
    "share_of", "Shares are of", "answered", "The base of every percentage.", choices=(*BASES,)
)


class Project(Correctable):
    """A table, its clusters and the corrections to them. `analyse` and `open_project` make one.

    Only the members that docs/api.md lists are public.
    """

    def __init__(
        self,
        corpus: Corpus,
        selection: Selection,
        result: Result,
        *,
        answers: Answers | None = None,
        history: History | None = None,
        coordinates: Floats | None = None,
        pinned: Iterable[int] = (),
        hidden: Iterable[int] = (),
        share_of: str = SHARE_OF.default,
        label_column: str | None = None,
        origin: Origin | None = None,
    ) -> None:
        self.corpus, self.selection = corpus, selection
        self.coordinates = coordinates  # each document's place on the map, once that is drawn
        self.pinned, self.hidden = list(pinned), list(hidden)  # documents
        self.share_of = share_of
        self.label_column = label_column
        self.origin = origin
        super().__init__(answers or selection.apply(corpus), result, history)

    def __repr__(self) -> str:
        return f"<Project {self.corpus.name!r}: {len(self.names)} clusters, {self.base}>"

    @property
    def has_edits(self) -> bool:
        return bool(self.history.done or self.pinned or self.hidden)

    @property
    def answered(self) -> Mask:
        return self.rows.answered

    @property
    def base(self) -> Base:
        return self.rows.base(SHARE_OF.check(self.share_of))

    def table(self) -> pd.DataFrame:
        """The rows that went in, plus `cluster`, `cluster_name` and `cluster_note`.

        Where answers were split or stacked, each cluster has a 0/1 column too.
        """
        return self.rows.table()

    def memberships(self) -> pd.DataFrame:
        """Rows by cluster numbers: 1 where the row has a text in the cluster."""
        return self.rows.memberships()

    def summary(self) -> pd.DataFrame:
        """Each cluster's name, rows, share of `base` rows, verdict and words, the largest first."""
        return summary.theme_table(self)

    def accounting(self) -> dict[str, int]:
        """How many rows are in a cluster, and how many are not for each reason. They add up to the table."""
        return self.rows.accounting()

    def quotes(self, n: int = 3) -> dict[int, list[str]]:
        """For each cluster all its pinned texts, then typical ones up to `n`. Never a hidden one."""
        texts = self.result.documents.texts
        return {
            cluster: [texts[doc] for doc in docs] for cluster, docs in summary.quoted_docs(self, n).items()
        }

    def mark_quotes(self, texts: Texts, mark: str | None) -> None:
        """`mark` is "pinned" to always quote them, "hidden" to never quote them, or None for neither."""
        if mark not in ("pinned", "hidden", None):
            raise SettingError(f'A quote cannot be {mark!r}: give "pinned", "hidden" or None.')
        docs = dict.fromkeys(self.docs_of(texts).tolist())
        self.pinned = [doc for doc in self.pinned if doc not in docs] + (
            list(docs) if mark == "pinned" else []
        )
        self.hidden = [doc for doc in self.hidden if doc not in docs] + (
            list(docs) if mark == "hidden" else []
        )

    def warning(self) -> str:
        """What to know before reporting, if the texts have no clear structure, and otherwise ""."""
        found = structure(self.current)
        return "" if found.clear else found.message

    def confidence(self) -> pd.DataFrame:
        """Each distinct text with its rows, cluster, runner-up and confidence, the least sure first."""
        return questions.confidence_table(self.current)

    def why(self, text: str) -> dict[str, Any]:
        """The words that pulled `text` to its cluster, its nearest texts, and the runner-up."""
        return questions.reasons(self.current, int(self.docs_of(text)[0]))

    def groups(self, n: int = 10) -> pd.DataFrame:
        """The tree of clusters, cut into `n` named groups."""
        return questions.group_table(self.current, n)

    def by_segment(
        self, column: str | int, *, max_groups: int = MAX_GROUPS, bins: int = BINS, choices: bool = False
    ) -> Breakdown:
        """Each cluster's share for each value of `column`: a `table`, and the `findings` beyond chance.

        Numbers with over `max_groups` values go in `bins`. With `choices`, "Bus; Train" counts under both.
        """
        options: dict[str, Any] = {"max_groups": max_groups, "bins": bins, "choices": choices}
        return by_segment(
            self.memberships(), self._cells(column), self.names, answered=self.base.rows, **options
        )

    def over_time(
        self, column: str | int, *, period: str | None = None, day_first: bool | None = None
    ) -> Breakdown:
        """As `by_segment`, by "day", "week", "month", "quarter" or "year"."""
        options: dict[str, Any] = {"answered": self.base.rows, "period": period, "day_first": day_first}
        return over_time(self.memberships(), self._cells(column), self.names, **options)

    def map(self) -> pd.DataFrame:
        """Each distinct text with its cluster and its UMAP place, which is worked out once and then saved."""
        if self.coordinates is None:
            self.coordinates = umap_layout(self.current)
        return questions.text_table(self.current).assign(x=self.coordinates[:, 0], y=self.coordinates[:, 1])

    def label(
        self,
        corpus: Corpus,
        *,
        workers: int = ALL_CORES,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> "Project":
        """A project of `corpus` with these clusters, as corrected. `cluster_note` flags what fits none."""
        rows = label_rows(
            self.current,
            self.selection,
            _checked(corpus),
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
        result, misfits = as_result(self.current, rows, progress)
        typed, other = self.history.coding().typed, self.other if self.other in result.names else None
        return Project(
            corpus,
            fitted_to(self.selection, corpus),
            result,
            answers=rows.answers,
            history=History(Coding(result.doc_labels, result.names, typed.intersection(result.names), other)),
            share_of=self.share_of,
            origin=Origin((self.origin or self.corpus).name, misfits),
        )

    def python_lines(self) -> str:
        """A script that repeats the run, without the corrections."""
        if self.origin:
            return reproducing.labelling_lines(self.corpus)
        return reproducing.python_lines(self.corpus, self.selection, self.result)

    def command(self) -> str:
        """The same, for the command line."""
        if self.origin:
            return reproducing.labelling_command(self.corpus)
        return reproducing.command(self.corpus, self.selection, self.result)

    def to_bytes(self) -> bytes:
        return archive.pack(project_file.members_of(self))

    def workbook_bytes(self) -> Written:
        return workbook_bytes(summary.workbook_sheets(self))

    def save(self, path: str | os.PathLike[str]) -> tuple[str, ...]:
        """Write a .textswarm project, an .xlsx workbook or a .csv table. Returns any warnings."""
        target = Path(path)
        writers = {
            ".textswarm": lambda: Written(self.to_bytes()),
            ".xlsx": self.workbook_bytes,
            ".csv": lambda: csv_bytes(self.table()),
        }
        if target.suffix.lower() not in writers:
            raise TextswarmError(f"Cannot save as {target.name}: end the name in {', '.join(writers)}.")
        check_destination(target, inputs=map(Path, self.corpus.sources))
        written = writers[target.suffix.lower()]()
        write_atomically(target, written.data)
        return written.warnings

    def ranking(self) -> list[int]:
        """The clusters, the largest first and "Other" last."""
        sizes, other = self.rows.sizes, self.other
        return sorted(sizes, key=lambda cluster: (cluster == other, -sizes[cluster], cluster))

    def pinned_in(self, cluster: int) -> list[int]:
        return [doc for doc in self.pinned if self.current.doc_labels[doc] == cluster]

    def _cells(self, column: str | int) -> pd.Series:
        return self.corpus.table[self.corpus.column(column)]

    def _follow_history(self) -> None:
        super()._follow_history()
        labels, docs, notes = self.current.labels, self.result.documents.row_to_doc, list(self.result.notes)
        misfits = np.isin(docs, self.origin.misfits if self.origin else [])
        for place in np.flatnonzero(misfits & (labels == self.result.labels)):
            notes[place] = FITS_NONE
        for place in np.flatnonzero((labels < 0) & (docs >= 0)):
            notes[place] = SET_ASIDE_BY_HAND
        several = self.selection.several_per_row
        self.rows = LabelledRows(self.corpus.table, self.answers, labels, notes, self.current.names, several)


def analyse(
    corpus: Corpus,
    *,
    where: str | Iterable[str] = (),
    split: bool = False,
    stack: str | Iterable[str | int] = (),
    progress: Progress = silent,
    **settings: Any,
) -> Project:
    """Cluster a corpus, keeping its table. `settings` are the keywords of `cluster`.

    `where` filters the rows: "COLUMN=VALUE", "COLUMN~WORDS", "COLUMN>=LOW" or "COLUMN<=HIGH". `stack` names
    further columns that answer the same question. `split` cuts answers at sentences and list marks.
    """
    selection = Selection.checked(where=where, split=split, stack=stack)
    request = Request.checked(**{"question": _checked(corpus).question} | settings)
    answers = selection.apply(corpus)
    return Project(
        corpus, selection, Run(Workbench(answers.texts), request, progress).finish(), answers=answers
    )


def _checked(corpus: object) -> Corpus:
    if not isinstance(corpus, Corpus):
        raise SettingError(f"Give what textswarm.read returns, not a {type(corpus).__name__}.")
    return corpus


def open_project(source: str | os.PathLike[str] | NamedBytes, *, max_unpacked_mb: int = 1000) -> Project:
    """A saved project, just as it was, with its corrections still undoable."""
    limits = Limits(max_file_mb=max_unpacked_mb, max_unpacked_mb=max_unpacked_mb)
    with archive.unpacked(source, limits) as members:
        return Project(**project_file.fields_from(members))
