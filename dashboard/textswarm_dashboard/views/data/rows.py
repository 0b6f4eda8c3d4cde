"""Which rows are clustered, and in what pieces: filters, further columns, and split answers."""

import datetime
from dataclasses import replace
from typing import Any

import streamlit as st

from textswarm.tables.filters import Filter, profile
from textswarm_dashboard.session import state
from textswarm_dashboard.ui import safe
from textswarm_dashboard.views.data.columns import use_text_columns

_CHANGED = "selection-changed"


def show() -> None:
    visitor = state.visitor()
    left, right = st.columns(2, gap="large")
    with left:
        filters = _filters()
    with right:
        split = st.toggle(
            "Split answers into their points",
            visitor.selection.split,
            help="Cuts each answer at sentences and list marks, so that a row can have several themes.",
            **_widget("split"),
        )
        stack = _further_columns()
    # Only a change is written back, for a saved project's filters may be in a form that these widgets lack.
    if st.session_state.pop(_CHANGED, False):
        visitor.selection = replace(visitor.selection, filters=filters, split=split, stack=stack)
        st.rerun()
    if filters:
        kept = int(visitor.selection.kept(visitor.corpus).sum())
        left.caption(
            f"{kept:,} of {len(visitor.corpus.table):,} rows pass. The rest are marked “filtered out”."
        )


def _widget(name: str) -> dict[str, Any]:
    return {"key": f"{name}-{state.visitor().data_version}", "on_change": _note_change}


def _note_change() -> None:
    st.session_state[_CHANGED] = True


def _further_columns() -> tuple[str, ...]:
    visitor = state.visitor()
    corpus = visitor.corpus
    main, *joined = corpus.text_columns
    others = [name for name in corpus.table.columns if name not in corpus.text_columns]
    stack = st.multiselect(
        "Stack with other columns",
        others,
        [name for name in map(corpus.column, visitor.selection.stack) if name in others],
        placeholder="None",
        help="For one question with several boxes. Each box is a text of its own, and keeps its row.",
        **_widget("stack"),
    )
    join = st.multiselect(
        "Join with other columns",
        [name for name in corpus.table.columns if name != main],
        joined,
        key=f"join-{visitor.data_version}",
        placeholder="None",
        help="For a text in parts, such as a title and its abstract. The parts become one text.",
    )
    if join != joined:
        use_text_columns([main, *join], tuple(stack))
    return tuple(stack)


def _filters() -> tuple[Filter, ...]:
    visitor = state.visitor()
    earlier: dict[str, Filter] = {}
    for each in visitor.selection.filters:
        column = visitor.corpus.column(each.column)
        conditions = {name: value for name, value in vars(each).items() if value not in ((), "", None)}
        earlier[column] = replace(earlier.get(column, each), **conditions)
    columns = st.multiselect(
        "Filter rows by",
        list(visitor.corpus.table.columns),
        list(earlier),
        placeholder="Every row is used",
        help="Cluster only some rows, such as one segment or the low ratings.",
        **_widget("filter-columns"),
    )
    filters = (_filter(column, earlier.get(column, Filter(column))) for column in columns)
    return tuple(each for each in filters if each.conditions())


def _filter(column: str, earlier: Filter) -> Filter:
    visitor = state.visitor()
    name = f"filter-{visitor.corpus.table.columns.get_loc(column)}"
    kind, values = visitor.cached(name, visitor.data_version, lambda: profile(visitor.corpus.table[column]))
    label = safe.markdown(column if len(column) < 60 else column[:59] + "…")
    if earlier.values or (kind == "values" and not earlier.conditions()):
        chosen = st.multiselect(
            f"{label} is",
            list(dict.fromkeys([*values, *earlier.values])),
            earlier.values,
            format_func=lambda value: value[:200] or "(empty)",
            placeholder="Anything",
            **_widget(name),
        )
        return replace(earlier, values=tuple(chosen))
    if earlier.contains or (kind == "words" and not earlier.conditions()):
        words = st.text_input(f"{label} contains", earlier.contains, **_widget(f"{name}-words"))
        return replace(earlier, contains=words.strip())
    first, last = earlier.bounds(visitor.corpus)
    bound = _day if kind == "dates" or isinstance(first or last, datetime.date) else _number
    left, right = st.columns(2, vertical_alignment="bottom")
    with left:
        low = bound(f"{label} from", first, f"{name}-low")
    with right:
        return replace(earlier, low=low, high=bound("up to and including", last, f"{name}-high"))


def _number(label: str, value: Any, name: str) -> Any:
    return st.number_input(label, value=value, step=1.0, format="%g", placeholder="Any", **_widget(name))


def _day(label: str, value: Any, name: str) -> Any:
    first, last = datetime.date(1900, 1, 1), datetime.date(2100, 1, 1)
    day = st.date_input(label, value, first, last, format="YYYY-MM-DD", **_widget(name))
    return str(day) if day else None
