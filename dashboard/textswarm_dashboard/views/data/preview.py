"""The first rows, and what the reader has to say about the file."""

import numpy as np
import streamlit as st

from textswarm.core.wording import counted
from textswarm_dashboard.session import state
from textswarm_dashboard.ui import safe

MOST_ROWS = 500
MOST_COLUMNS = 60
MOST_CHARACTERS = 1000
OPEN_NOTICES = 3
MOST_NOTICES = 200


def notices() -> None:
    found = state.visitor().corpus.notices
    if found:
        st.info("  \n".join(map(safe.markdown, found[:OPEN_NOTICES])), icon=":material/info:")
    if rest := found[OPEN_NOTICES:]:
        with st.expander(f"{len(rest):,} more about how this was read"):
            st.text("\n".join(rest[:MOST_NOTICES]))


def show() -> None:
    visitor = state.visitor()
    corpus, selection = visitor.corpus, visitor.selection
    key = visitor.data_version, selection.filters
    kept = visitor.cached("rows kept", key, lambda: np.flatnonzero(selection.kept(corpus)))
    texts = list(dict.fromkeys([*corpus.text_columns, *map(corpus.column, selection.stack)]))
    first = [*texts, *filter(None, [visitor.label_column])]
    names = list(dict.fromkeys([*first, *corpus.table.columns]))[:MOST_COLUMNS]
    shown = corpus.table.iloc[kept[:MOST_ROWS]][names].apply(lambda cells: cells.str[:MOST_CHARACTERS])
    st.dataframe(
        shown.set_axis(shown.index + 1),
        height=320,
        hide_index=False,
        column_config={name: st.column_config.TextColumn(width=560 // min(len(texts), 2)) for name in texts},
        alt="The first rows of the table, with the texts first",
    )
    if selection.filters:
        st.caption(f"{len(kept):,} of {counted(len(corpus.table), 'row')} kept by the filters.")
    if len(kept) > MOST_ROWS or len(names) < corpus.table.shape[1]:
        part = f"{counted(len(shown), 'row')} and {counted(len(names), 'column')}"
        st.caption(f"Showing the first {part}. All are used.")
