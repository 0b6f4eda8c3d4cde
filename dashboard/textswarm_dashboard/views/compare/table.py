"""The table of methods, whole or still filling."""

import pandas as pd
import streamlit as st

from textswarm.comparing import LABEL_FREE, MEASURES, SHOWN_DIGITS, titled

SCORES = {
    **MEASURES,
    "F min": "The least F of any run.",
    "F max": "The greatest F of any run.",
    **LABEL_FREE,
}
COLUMNS = {
    "method": st.column_config.TextColumn("Method"),
    "space": st.column_config.TextColumn("Space", help="How the method saw the texts."),
    "runs": st.column_config.NumberColumn("Runs", help="How many have ended. Scores are their means."),
    **{
        name: st.column_config.NumberColumn(name[0].upper() + name[1:], help=text, format="%.3f")
        for name, text in SCORES.items()
    },
    "clusters": st.column_config.NumberColumn("Clusters", help="How many it found, on average."),
    "seconds": st.column_config.NumberColumn(
        "Seconds", help="The median processor time of a run, without fitting the space.", format="%.2f"
    ),
    "problem": st.column_config.TextColumn("Problem", width="large"),
}


def show(table: pd.DataFrame) -> None:
    """The best of each score is in bold, and a score that is still to come is blank."""
    scores = [name for name in table.columns if name in SCORES]
    as_shown = titled(table).round(dict.fromkeys(scores, SHOWN_DIGITS))  # so that a tie is bold twice
    styled = as_shown.style.highlight_max(scores, props="font-weight: bold")
    st.dataframe(styled, column_config=COLUMNS, hide_index=True, height="content", placeholder="")
