"""What surrounds every page."""

import os
from functools import partial
from importlib import import_module
from pathlib import Path

import streamlit as st

from textswarm_dashboard import jobs, safe, state

ICON = str(Path(__file__).with_name("icon.svg"))
HOME = "cluster"
PAGE_ICONS = {
    "data": "table",
    "cluster": "bubble_chart",
    "words": "hub",
    "compare": "leaderboard",
    "learn": "school",
    "export": "download",
}


def page(name: str) -> st.Page:
    """Also for `st.page_link` and `st.switch_page`."""
    return st.Page(
        partial(_view, name),
        title=name.title(),
        icon=f":material/{PAGE_ICONS[name]}:",
        url_path=name,
        default=name == HOME,
    )


def show(current: st.Page) -> None:
    st.logo(ICON)
    with st.container(key="unseen"):
        st.html(Path(__file__).with_name("style.css"))
        state.arrive()
    with safe.errors():
        current.run()
    _warm_workers()


def _view(name: str) -> None:
    # A page is imported when it is first opened, which keeps the first one quick.
    import_module(f"textswarm_dashboard.views.{name}").show()


def _warm_workers() -> None:
    if os.environ.get("TEXTSWARM_WARM") != "0":
        jobs.pool(umap=False).warm()
        jobs.pool(umap=True).warm()
