"""Next month's file, given this project's clusters."""

import pandas as pd
import streamlit as st

from textswarm.analysis.rows import CLUSTERED, FITS_NONE, CodedRows
from textswarm.core.errors import TextswarmError
from textswarm.core.wording import counted
from textswarm.project import Project
from textswarm.spaces.encoder import MULTILINGUAL_MODEL
from textswarm.spaces.model_files import ENGLISH_MODEL
from textswarm.tables.reading import Corpus, NamedBytes, read
from textswarm_dashboard.jobs import exporting
from textswarm_dashboard.session import downloads, jobs, state
from textswarm_dashboard.ui import grids, safe
from textswarm_dashboard.ui.phrases import file_name

READING = "new texts"
MOST_LISTED = 1_000


def show(project: Project) -> None:
    # An uploaded project can name any folder or model, which labelling would then read or fetch.
    if state.limits().shared and project.result.space.model not in ("", ENGLISH_MODEL, MULTILINGUAL_MODEL):
        raise TextswarmError(
            "This project uses a model of its own, which a shared server does not load: "
            "label new texts with textswarm on your own computer."
        )
    source, outcome = st.columns([4, 9], gap="medium")
    with source:
        corpus = _new_corpus(project)
    reading = jobs.find(READING)
    if corpus is None or reading is None:
        outcome.caption(
            "Give later texts, such as next month's answers, the clusters of this project, with your names "
            "and corrections. A text that fits none is flagged. The project itself does not change."
        )
        return
    key = reading.key, corpus.text_columns, state.visitor().version
    with outcome:
        labelled = jobs.computed("labelling", key, "Labelling", Project.label, project, corpus)
        if labelled is None:
            return
        _outcome(project, corpus, labelled.rows)
    with source:
        name = file_name(corpus.name, "labelled")
        downloads.offer(
            "labelled-workbook", key, "Labelled workbook", f"{name}.xlsx", Project.workbook_bytes, labelled
        )
        downloads.offer("labelled-table", key, "Labelled CSV", f"{name}.csv", exporting.table_csv, labelled)


def _new_corpus(project: Project) -> Corpus | None:
    """It outlives a visit to another page, which empties the upload box."""

    def start_reading() -> None:
        jobs.forget(READING)
        if file := st.session_state["new-texts"]:
            jobs.start(READING, read, NamedBytes(file.name, file.getvalue()), key=file.file_id)

    st.file_uploader(
        "File of new texts",
        key="new-texts",
        on_change=start_reading,
        help="Any file that the Data page reads.",
    )
    job = jobs.find(READING)
    if job is None or not jobs.watch(job, "Reading the file") or job.state != "done":
        return None
    corpus = job.result.with_text_like(project.corpus)
    for notice in corpus.notices:
        st.caption(safe.markdown(notice))
    columns = st.multiselect(
        "Text column",
        list(corpus.table.columns),
        corpus.text_columns,
        key=f"new-text-columns-{job.key}",
        persist_state="session",
        help="Several are joined, row by row.",
    )
    return corpus.with_text(columns) if columns else None


def _outcome(project: Project, corpus: Corpus, rows: CodedRows) -> None:
    misfits = (rows.main["note"] == FITS_NONE).to_numpy().nonzero()[0]
    accounting = rows.accounting()
    placed = f"**{accounting.pop(CLUSTERED):,} of the {counted(len(corpus.table), 'row')}**"
    aside = ", ".join(f"{reason} ({count:,})" for reason, count in accounting.items())
    st.markdown(f"{placed} of {safe.markdown(corpus.name)} got a cluster.")
    if aside:
        st.caption(f"Set aside: {safe.markdown(aside)}.")
    _shares(project, rows)
    if len(misfits):
        with st.expander(f"Rows that fit no cluster: {len(misfits):,}"):
            st.caption("They count in no cluster's share. Many may mean a new theme.")
            listed = misfits[:MOST_LISTED]
            table = {
                "Text": [corpus.texts[row] for row in listed],
            }
            st.dataframe(table, hide_index=True)


def _shares(project: Project, rows: CodedRows) -> None:
    base, clusters = rows.base(project.share_of), project.ranking()
    table = pd.DataFrame(
        {
            "Cluster": [project.names[cluster] for cluster in clusters],
            "Rows": [rows.sizes[cluster] for cluster in clusters],
            "New file": [base.share(rows.sizes[cluster]) for cluster in clusters],
            "This project": [project.base.share(project.rows.sizes[cluster]) for cluster in clusters],
        }
    )
    st.dataframe(grids.with_shares(table, ["New file", "This project"]), hide_index=True, row_height=28)
    st.caption(f"Shares are of {base} in the new file, and of {project.base} in this project.")
