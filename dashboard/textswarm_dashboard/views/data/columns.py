"""Which columns hold the texts and the labels."""

from dataclasses import replace

import streamlit as st

from textswarm.tables.reading.columns import numbered_groups
from textswarm_dashboard.session import state
from textswarm_dashboard.ui import safe

FITS_IN_THE_BOX = 48  # characters


def show() -> None:
    visitor = state.visitor()
    corpus, version = visitor.corpus, visitor.data_version
    names = list(corpus.table.columns)
    text = st.selectbox(
        "Text column",
        names,
        names.index(corpus.text_columns[0]),
        key=f"text-column-{version}",
        help="The texts to sort into themes. The first guess is the column with the most varied words.",
    )
    if text != corpus.text_columns[0]:
        use_text_columns([text], stack=())
    if len(text) > FITS_IN_THE_BOX:
        st.caption(safe.markdown(text[:400]))
    if corpus.text_columns[1:]:
        st.caption(f"Joined with {safe.markdown(', '.join(corpus.text_columns[1:]))}.")
    _offer_stacking(text, names)

    others = [None, *(name for name in names if name not in corpus.text_columns)]
    visitor.label_column = st.selectbox(
        "Label column (optional)",
        others,
        others.index(visitor.label_column) if visitor.label_column in others else 0,
        format_func=lambda name: "No labels" if name is None else name,
        key=f"label-column-{version}",
        help="Classes that you already know. They are used only to colour the map and to score the themes.",
    )
    project = visitor.project
    if project and project.corpus is corpus and project.label_column != visitor.label_column:
        project.label_column = visitor.label_column
        visitor.autosave()


def use_text_columns(columns: list[str], stack: tuple[str, ...]) -> None:
    """The table is the same, so the filters stay."""
    visitor = state.visitor()
    selection = replace(visitor.selection, stack=tuple(name for name in stack if name not in columns))
    visitor.load(visitor.corpus.with_text(columns), visitor.label_column)
    visitor.selection = selection
    st.rerun()


def _offer_stacking(text: str, names: list[str]) -> None:
    visitor = state.visitor()
    if stacked := len(visitor.selection.stack):
        st.caption(
            f"Stacked with {stacked} more {'column' if stacked == 1 else 'columns'}: see Filter and split."
        )
        return
    group = next((group for group in numbered_groups(names) if text in group), [])
    if group and st.button(
        f"Use all {len(group)} boxes of this question",
        type="tertiary",
        icon=":material/stacks:",
        help="These columns differ only by a number. Each answer in them is clustered, and keeps its row.",
    ):
        use_text_columns([text], stack=tuple(group))
