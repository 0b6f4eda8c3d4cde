"""The Data page: bring texts, check how they were read, and choose which of them to cluster."""

import streamlit as st

from textswarm_dashboard.session import runs, state, uploads
from textswarm_dashboard.ui import navigation, safe
from textswarm_dashboard.views.data import bringing, columns, guesses, preview, rows, set_aside, text_settings


def show() -> None:
    left, right = st.columns([5, 12], gap="large")
    with left:
        with safe.errors():
            bringing.show()
        with safe.errors():
            columns.show()
        _next_step()
    with right:
        with st.container(key="reading"):
            guesses.show_failure()
        _about()
        table, selection, words = st.tabs(
            ["Preview", "Filter and split", "Language and words"], key="data-tabs"
        )
        for tab, panel in ((table, preview), (selection, rows), (words, text_settings)):
            with tab, safe.errors():
                panel.show()
        with safe.errors():
            set_aside.show()


def _about() -> None:
    corpus = state.visitor().corpus
    with st.container(horizontal=True, vertical_alignment="center", key="data-about"):
        st.subheader(safe.markdown(corpus.name), anchor=False, width="stretch")
        guesses.show()
    size = f"{len(corpus.table):,} rows, {corpus.table.shape[1]:,} columns"
    st.caption(safe.markdown(" · ".join(filter(None, [size, corpus.used.summary()]))))
    preview.notices()


def _next_step() -> None:
    job = uploads.current()
    if st.button(
        "Find the themes",
        key="find-themes",
        type="primary",
        icon=":material/play_arrow:",
        width="stretch",
        disabled=job is not None and not job.finished,
        help="Run with the settings on the Cluster page, and go there.",
    ):
        with safe.errors():
            runs.start()
            st.switch_page(navigation.page("cluster"))
