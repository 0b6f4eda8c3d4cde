"""Why one text is in its cluster."""

import pandas as pd
import streamlit as st

from textswarm.insight.why import Pull, Why, why
from textswarm_dashboard import safe, state
from textswarm_dashboard.panels.measuring import measured, project

CONFIDENCE_HELP = "From 0 to 1: how much nearer the text is to its cluster than to any other, in words too."
LONGEST = 600  # characters of the text that are shown


def show(doc: int, *, place: str = "map") -> None:
    """`place` tells apart two of these on one page."""
    result = project().current
    found = measured(f"why {place}", (state.visitor().version, doc), "Looking at the text", why, result, doc)
    if found is None:
        return
    text = result.documents.texts[doc]
    st.text(f"“{text[:LONGEST]}{'…' * (len(text) > LONGEST)}”")
    names = result.names | {-1: "(set aside)"}
    own, rival = st.columns(2)
    with own:
        if found.cluster < 0:
            st.markdown("**Set aside**, so in no cluster")
        else:
            heading = f"In **{safe.markdown(names[found.cluster])}**, confidence {found.confidence:.2f}"
            st.markdown(heading, help=CONFIDENCE_HELP)
            _words(found.words, "None of its words is typical of this cluster.")
    with rival:
        if found.runner_up >= 0:
            st.markdown(f"Runner-up: **{safe.markdown(names[found.runner_up])}**")
            _words(found.runner_up_words, "None of its words pulls it that way.")
    _nearest(found, result.documents.texts, names)


def _words(pulls: list[Pull], if_none: str) -> None:
    lines = (
        f"**{safe.markdown(pull.word)}** is in {_percent(pull.inside)} of the texts there, "
        f"and {_percent(pull.outside)} elsewhere"
        for pull in pulls
    )
    st.caption("  \n".join(lines) or if_none)


def _percent(share: float) -> str:
    return "under 1%" if 0 < share < 0.01 else f"{share:.0%}"


def _nearest(found: Why, texts: list[str], names: dict[int, str]) -> None:
    if not found.nearest:
        st.caption("No other text resembles it.")
        return
    rows = [(texts[near.doc], names[near.cluster]) for near in found.nearest]
    st.dataframe(pd.DataFrame(rows, columns=["Nearest texts", "Their cluster"]), hide_index=True)
