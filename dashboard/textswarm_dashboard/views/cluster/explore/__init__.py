"""The result of a run: the map and its clusters first, and the rest a tab away."""

from pathlib import Path

import streamlit as st

from textswarm.tables.writing import Written, csv_bytes
from textswarm_dashboard.session import actions, state
from textswarm_dashboard.ui import safe
from textswarm_dashboard.ui.phrases import file_name
from textswarm_dashboard.views.cluster import segments, tree, trust
from textswarm_dashboard.views.cluster.explore import editing, labels, map_tab, table
from textswarm_dashboard.views.cluster.measuring import project

# Streamlit drops a file that is made at the click as soon as any visitor's page has run twice, so on a busy
# server the download fails. Only a table too large to write after every edit takes that risk.
_MOST_CELLS_AHEAD = 200_000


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
    visitor, shown = state.visitor(), project()

    def written() -> Written:
        return visitor.cached("table download", shown.current, lambda: csv_bytes(shown.table()))

    st.download_button(
        "Download table",
        written().data if shown.corpus.table.size <= _MOST_CELLS_AHEAD else lambda: written().data,
        file_name=file_name(shown.corpus.name, "themes.csv"),
        mime="text/csv",
        icon=":material/download:",
        help="Your rows with their clusters, as CSV. The Export page has a workbook and a report.",
        on_click=lambda: actions.announce(*written().warnings),
    )
