"""The Words page: which words go together, in the texts at hand, with or without a run."""

import streamlit as st

from textswarm_dashboard.views.words import centres, network, subject, word


def show() -> None:
    shown = subject.current()
    if shown is None:
        return
    view = network.controls(shown)
    with st.container():
        up_to_date = shown.refresh()
    if shown.stages is None:
        return
    network.shortfall(shown, shown.stages, up_to_date)
    picture, beside = st.columns([7, 3], gap="medium")
    with picture:
        network.show(shown, shown.stages, view)
    with beside:
        word.show(shown, shown.stages)
    centres.show(shown, shown.stages, up_to_date)
