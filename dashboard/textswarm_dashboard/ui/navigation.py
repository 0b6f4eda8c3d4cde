"""The pages, for the menu and for links between them."""

from functools import partial
from importlib import import_module

import streamlit as st

HOME = "cluster"
ICONS = {
    "data": "table",
    "cluster": "bubble_chart",
    "review": "rate_review",
    "track": "timeline",
    "words": "hub",
    "compare": "leaderboard",
    "learn": "school",
    "export": "download",
}


def page(name: str) -> st.Page:
    return st.Page(
        partial(_view, name),
        title=name.title(),
        icon=f":material/{ICONS[name]}:",
        url_path=name,
        default=name == HOME,
    )


def needs_themes(heading: str) -> None:
    """For a page that has nothing to show before a run."""
    st.subheader(heading, anchor=False)
    st.page_link(page(HOME), label="Find the themes first", icon=":material/play_arrow:")


def _view(name: str) -> None:
    # A page is imported when it is first opened, which keeps the first one quick.
    import_module(f"textswarm_dashboard.views.{name}").show()
