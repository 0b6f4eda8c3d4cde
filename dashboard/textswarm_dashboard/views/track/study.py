"""The columns that say how rows are counted and compared."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from textswarm.project import Project
from textswarm_dashboard.session import actions
from textswarm_dashboard.ui import safe

SINGLE = {
    "wave_column": ("Waves", "One wave", "The column that says which wave a row is from."),
    "weight_column": (
        "Weights",
        "Each counts the same",
        "Every share is weighted by this column, and every interval and test allows for it.",
    ),
    "id_column": (
        "People",
        "Count rows",
        "Rows with the same id in this column, in one wave, count as one person.",
    ),
}


def show(project: Project) -> None:
    st.markdown("**How rows are counted**")
    columns = [name for name in project.corpus.table.columns if name not in project.corpus.text_columns]
    for option, (label, placeholder, explanation) in SINGLE.items():
        present = getattr(project.study, option)
        offered = list(dict.fromkeys([*columns, *filter(None, [present])]))
        # A box that starts empty is the only kind that can be emptied again.
        _control(st.selectbox, option, present or None, label, offered, placeholder, explanation, index=None)
    offered = list(dict.fromkeys([*columns, *project.study.segments]))
    explanation = "The workbook and the report get a table of the themes by each of these columns."
    _control(
        st.multiselect,
        "segments",
        list(project.study.segments),
        "Tables by segment",
        offered,
        "None",
        explanation,
    )
    effective = f" The effective base is {project.base.effective:,.0f}." * project.base.units.are_weighted
    st.caption(f"Shares on every page are of {safe.markdown(project.base)}.{effective}")


def _control(
    widget: Callable[..., Any],
    option: str,
    value: object,
    label: str,
    offered: list[str],
    placeholder: str,
    explanation: str,
    **more: Any,
) -> None:
    key = f"study-{option}-{actions.stage()}"
    st.session_state.setdefault(key, value)

    def change() -> None:
        actions.edit(lambda edited: edited.set_study(**{option: st.session_state[key]}))

    widget(
        label,
        offered,
        placeholder=placeholder,
        help=explanation,
        key=key,
        on_change=actions.guarded(change),
        **more,
    )
