"""One word: its neighbours in the network, and the texts that use it."""

import numpy as np
import pandas as pd
import streamlit as st

from textswarm.wordcom.graph import documents_with, neighbours
from textswarm.wordcom.stages import Stages
from textswarm_dashboard.views.words.subject import Subject

MOST_ROWS = 500


def show(subject: Subject, stages: Stages) -> None:
    def pick() -> None:
        subject.word = st.session_state["words-word"]

    by_rank = [stages.spellings[word] for word in np.argsort(-stages.network.pagerank, kind="stable")]
    st.session_state["words-word"] = subject.word if subject.word in by_rank else by_rank[0]
    spelling = st.selectbox(
        "Look at a word",
        by_rank,
        key="words-word",
        on_change=pick,
        help="Click a word in the network, or type any word here.",
    )
    word = stages.spellings.index(spelling)
    _neighbours(subject, stages, word)
    _texts(subject, stages, word)


def _neighbours(subject: Subject, stages: Stages, word: int) -> None:
    table = neighbours(subject.documents, stages.network, stages.spellings, word)
    if table.empty:
        st.caption("This word is linked to no other.")
        return
    st.dataframe(
        table.head(MOST_ROWS),
        hide_index=True,
        height=min(len(table) + 1, 7) * 28 + 8,
        row_height=28,
        column_config={
            "word": "Goes with",
            "texts": st.column_config.NumberColumn("Texts", help="How many texts have both words."),
            "strength": st.column_config.NumberColumn("Strength", format="%.1f", help="The link's PMI."),
        },
    )


def _texts(subject: Subject, stages: Stages, word: int) -> None:
    documents = subject.documents
    docs = documents_with(documents, stages.network, word)
    table = pd.DataFrame({"text": [documents.texts[doc] for doc in docs], "rows": documents.weights[docs]})
    table = table.iloc[np.lexsort((table["text"].str.len(), -table["rows"]))]
    listed = f", of which the {MOST_ROWS} commonest and shortest are here" if len(table) > MOST_ROWS else ""
    n_rows = table["rows"].sum()
    st.caption(f"Used in {n_rows:,} {'text' if n_rows == 1 else 'texts'}{listed}.")
    st.dataframe(
        table.head(MOST_ROWS)[["text"]],
        hide_index=True,
        height=min(len(table), 4) * 62 + 38,
        row_height=62,
        column_config={"text": st.column_config.TextColumn("Texts with this word", width=100)},
    )
