"""A later file, read as the project's own was, with the Data page's controls to read it otherwise."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath

import streamlit as st

from textswarm.analysis import sheet_like
from textswarm.project import Project
from textswarm.tables import Corpus
from textswarm_dashboard.jobs.job import Job
from textswarm_dashboard.session import jobs, state, uploads
from textswarm_dashboard.session.source import Source, carried_over
from textswarm_dashboard.session.uploads import Upload
from textswarm_dashboard.ui import safe
from textswarm_dashboard.views.reading import guesses, rows, text_column

READING = "new texts"
MOST_NOTICES = 5
_KEPT = "new file"
_read = partial(uploads.start, name=READING)


class NewFile(Source):
    def __init__(self, reading: Job, project: Project, earlier: Source | Project) -> None:
        """Its choices start as those of `earlier`."""
        super().__init__(reading.result)
        self.upload: Upload = reading.key
        self.run_version = state.visitor().run_version
        self.accepted: set[str] = set()  # the differences from the project that the user has seen and allowed
        corpus = self.corpus.with_text_like(earlier.corpus)
        selection, _ = carried_over(earlier.selection, earlier.corpus, corpus)
        self.use(corpus, replace(selection, split=project.selection.split))


def chosen(project: Project, *, selecting: bool = True) -> NewFile | None:
    """Show the upload box and the controls, with `selecting` those for rows too.

    The file outlives a visit to another page.
    """
    kept = state.visitor().kept
    if _KEPT in kept and kept[_KEPT].run_version != state.visitor().run_version:
        jobs.forget(READING)
        del kept[_KEPT]
    if upload := uploads.box("File of new texts", key="new-texts", help="Any file that the Data page reads."):
        _read(replace(upload, options=_header_like(project.corpus, upload)))
        st.rerun()
    job = jobs.find(READING)
    if job is None or not jobs.watch(job, "Reading the file"):
        return None
    if job.state != "done":
        if job.error and job.key.files and not job.key.is_project:
            guesses.popover("Read it another way", job.key, None, "retry-new", _read)
        return None
    if "sheet" not in job.key.options and (sheet := sheet_like(project.corpus, job.result)):
        _read(replace(job.key, options=job.key.options | {"sheet": sheet}))
        st.rerun()
    last = kept.get(_KEPT)
    if last is None or last.upload is not job.key:
        # Read again, it keeps the user's choices, unless its columns are others now.
        same = (
            last
            and last.upload.files is job.key.files
            and last.corpus.table.columns.equals(job.result.table.columns)
        )
        kept[_KEPT] = NewFile(job, project, last if last and same else project)
    _controls(kept[_KEPT], selecting)
    return kept[_KEPT]


def _header_like(earlier: Corpus, upload: Upload) -> dict[str, int]:
    """Where the user had to say where the header is, the next file of that kind needs it too."""
    if PurePath(earlier.name).suffix.lower() != upload.files[0].suffix:
        return {}
    return {name: earlier.options[name] for name in ("header_row", "header_rows") if name in earlier.options}


def _controls(file: NewFile, selecting: bool) -> None:
    corpus = file.corpus
    st.caption(safe.markdown(" · ".join(filter(None, [corpus.name, corpus.used.summary()]))))
    guesses.popover("Change how it is read", file.upload, corpus, f"guesses-{file.data_version}", _read)
    text_column.show(file)
    if selecting:
        with safe.errors():
            rows.filters(file)
        rows.further_columns(file)
