"""The three ways in: upload, paste, or a sample."""

import streamlit as st

from textswarm.tables import SAMPLES, NamedBytes, read
from textswarm_dashboard.session import jobs, state, uploads

PASTED_NAME = "Pasted texts.txt"
MOST_PASTED = 5_000_000  # characters


def show() -> None:
    upload, paste, samples = st.tabs(["Upload", "Paste", "Samples"], key="data-source")
    with upload:
        _upload()
    with paste:
        _paste()
    with samples:
        _samples()


def _upload() -> None:
    upload = uploads.box("Files of texts", key="upload", several=True, label_visibility="collapsed")
    st.caption(
        "CSV, Excel, JSON, Parquet, SPSS or Stata; text files; chats (WhatsApp, Slack, Twitter); transcripts "
        "(VTT, SRT); references (RIS, PubMed, BibTeX); a zip of any of them; or a saved .textswarm project."
    )
    if upload:
        uploads.start(upload)
        st.rerun()


def _paste() -> None:
    with st.form("paste", border=False):
        pasted = st.text_area(
            "One text on each line, or cells copied from a spreadsheet",
            height=150,
            max_chars=MOST_PASTED,
            key="pasted",
            persist_state="session",
        )
        if st.form_submit_button("Use these texts"):
            file = NamedBytes(PASTED_NAME, pasted.encode(errors="replace"))
            uploads.start(uploads.Upload((file,), {"encoding": "utf-8", "format": "pasted"}))
            st.rerun()


def _samples() -> None:
    for key, sample in SAMPLES.items():
        if st.button(sample.title, key=f"sample-{key}", width="stretch", help=sample.description):
            jobs.forget(uploads.JOB)
            state.visitor().load(read(sample.path, text_column=sample.text_column), sample.label_column)
    st.caption("The samples are model-written and model-labelled.")
