"""The result of a run: the map and its clusters first, and the rest a tab away."""

from pathlib import Path

import streamlit as st

from textswarm_dashboard.jobs import exporting
from textswarm_dashboard.session import downloads, state
from textswarm_dashboard.ui import safe
from textswarm_dashboard.ui.phrases import file_name
from textswarm_dashboard.views.cluster import notices, segments, tree, trust
from textswarm_dashboard.views.cluster.explore import editing, labels, map_tab, table
from textswarm_dashboard.views.cluster.measuring import project


def show() -> None:
    st.html(Path(__file__).with_name("explore.css"))
    tabs = {
        "Map": map_tab.show,
        "Table": table.show,
        "Trust": lambda: trust.show(move=editing.move, move_to_other=editing.move_to_other),
        "Tree": tree.show,
        "By segment and time": segments.show,
    }
    if labels.column():
        tabs["Against your labels"] = labels.show
    with st.container(key="explore"):
        notices.show(project())
        trust.warning()
        with st.container(horizontal=True, horizontal_alignment="right", key="explore-tools"):
            editing.undo_and_redo()
            _download()
        opened = st.tabs(list(tabs), key="explore-tab", on_change="rerun")
        for tab, draw in zip(opened, tabs.values(), strict=True):
            if tab.open:
                with tab, safe.errors():
                    draw()


def _download() -> None:
    shown = project()
    downloads.offer(
        "toolbar-table",
        (state.visitor().version, shown.share_of),
        "Download table",
        file_name(shown.corpus.name, "themes.csv"),
        exporting.table_csv,
        shown,
        in_toolbar=True,
        help="Your rows with their clusters, as CSV. The Export page has a workbook and a report.",
    )
