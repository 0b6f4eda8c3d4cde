"""Making an edit from a widget's callback, and telling the user what came of it."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import streamlit as st

from textswarm.core.errors import TextswarmError
from textswarm.project import Project
from textswarm.project.corrections import MAX_NAME_LENGTH
from textswarm_dashboard.session import state
from textswarm_dashboard.ui import safe
from textswarm_dashboard.ui.phrases import cut
from textswarm_dashboard.views.cluster.explore import focus
from textswarm_dashboard.views.cluster.measuring import project

T = TypeVar("T")
NEWS, ATTEMPTS = "explore-news", "explore-attempts"


def edit(change: Callable[[Project], T]) -> T | None:
    visitor, edited = state.visitor(), project()
    done = len(edited.edits)
    st.session_state[ATTEMPTS] = st.session_state.get(ATTEMPTS, 0) + 1
    try:
        with visitor.lock:
            outcome = change(edited)
    except TextswarmError as problem:
        announce(str(problem), icon=":material/error:")
        return None
    visitor.edited()
    if len(edited.edits) > done:
        announce(edited.edits[-1], icon=":material/check:")
    return outcome


def stage() -> str:
    """For the key of a widget that must start afresh after an edit, be it refused or made in another tab."""
    return f"{state.visitor().run_version}-{project().history.done}-{st.session_state.get(ATTEMPTS, 0)}"


def unless_stale(callback: Callable[[], None]) -> Callable[[], None]:
    """A busy browser may report a widget that has since left the page, and Streamlit calls that a change."""
    drawn_at = stage()
    return lambda: callback() if stage() == drawn_at else None


def mark_quote(doc: int, mark: str | None) -> None:
    project().mark_quotes(texts_of([doc]), mark)
    state.visitor().edited()


def announce(*messages: str, icon: str = ":material/info:") -> None:
    st.session_state.setdefault(NEWS, []).extend((message, icon) for message in messages)


def report() -> None:
    for message, icon in st.session_state.pop(NEWS, []):
        st.toast(safe.markdown(message), icon=icon, duration="short" if "check" in icon else "long")


def texts_of(docs: Iterable[int]) -> list[str]:
    texts = project().result.documents.texts
    return [texts[doc] for doc in docs]


def move(docs: list[int], cluster: int) -> None:
    edit(lambda edited: edited.move(texts_of(docs), to=cluster))


def move_to_other(docs: list[int]) -> None:
    edit(lambda edited: edited.move_to_other(texts_of(docs)))


def set_aside(docs: list[int]) -> None:
    edit(lambda edited: edited.set_aside(texts_of(docs)))


def undo_and_redo() -> None:
    history = project().history
    sides = {
        "Undo": (history.edits[: history.done][-1:], Project.undo),
        "Redo": (history.edits[history.done :][:1], Project.redo),
    }
    for word, (next_edit, step) in sides.items():
        st.button(
            word,
            icon=f":material/{word.lower()}:",
            type="tertiary",
            help=f"{word}: {safe.markdown(next_edit[0].description)}" if next_edit else None,
            disabled=not next_edit,
            key=word.lower(),
            on_click=edit,
            args=(step,),
        )


def actions(docs: list[int], what: str, *, place: str, suggested_name: str = "") -> None:
    """What can be done with `docs`, which `what` describes. `place` tells apart two of these bars."""
    key, names = f"{place}-{stage()}", project().names

    def move_there() -> None:
        if (cluster := st.session_state[f"move-{key}"]) is not None:
            move(docs, cluster)

    def gather() -> None:
        name = st.session_state[f"new-name-{key}"].strip() or None
        if (cluster := edit(lambda edited: edited.new_cluster(texts_of(docs), name=name))) is not None:
            focus.turn_to(focus.Focus(cluster=cluster))

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.selectbox(
            "Move to",
            project().ranking(),
            index=None,
            format_func=lambda cluster: cut(names[cluster], 80),
            placeholder=f"Move {what} to…",
            label_visibility="collapsed",
            disabled=not docs,
            key=f"move-{key}",
            on_change=unless_stale(move_there),
        )
        new = st.popover("New cluster", disabled=not docs, key=f"new-{key}")
        with new, st.form(f"new-form-{key}", border=False, width=320):
            st.text_input(
                f"Name for a cluster of {what}",
                suggested_name[:MAX_NAME_LENGTH],
                placeholder="Leave empty to name it from its words",
                key=f"new-name-{key}",
            )
            st.form_submit_button("Make the cluster", type="primary", on_click=gather)
        st.button(
            "Set aside",
            help="Take these texts out of every cluster. They stay in the table, and can be moved back.",
            disabled=not docs,
            key=f"aside-{place}",
            on_click=set_aside,
            args=(docs,),
        )
