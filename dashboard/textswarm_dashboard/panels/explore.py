import streamlit as st

from textswarm_dashboard import maps, state


def show() -> None:
    maps.status()
    if project := state.visitor().project:
        st.dataframe(project.summary())
