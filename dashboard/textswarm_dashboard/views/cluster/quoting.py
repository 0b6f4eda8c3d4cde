"""Texts as the page quotes them: with contact details masked, unless the user asks to see them."""

import streamlit as st

from textswarm.core.wording import counted
from textswarm.text import masked, masked_offsets
from textswarm_dashboard.session import controls, state
from textswarm_dashboard.views.cluster.measuring import project


def masks() -> bool:
    return _choice()["masks"]


def text(doc: int) -> str:
    return of(project().analysis.documents.texts[doc])


def of(written: str) -> str:
    return masked(written)[0] if masks() else written


def offsets(doc: int, places: list[int]) -> list[int]:
    """Where these places in the document's own text are in `text(doc)`."""
    return masked_offsets(project().analysis.documents.texts[doc], places) if masks() else places


def texts() -> list[str]:
    changed = _masked() if masks() else {}
    return [changed.get(doc, (own,))[0] for doc, own in enumerate(project().analysis.documents.texts)]


def switch() -> None:
    """Nothing, where the texts hold no such detail."""
    weights = project().analysis.documents.weights
    if n_details := sum(count * int(weights[doc]) for doc, (_, count) in _masked().items()):
        controls.bound(
            st.toggle,
            _choice(),
            "masks",
            label=f"Mask the {counted(n_details, 'contact detail')} in these texts",
            help="E-mail addresses and phone, card and account numbers. People's names are not found. "
            "Your own table is unchanged.",
        )


def _choice() -> dict[str, bool]:
    visitor = state.visitor()
    if visitor.kept.get("masking", (None,))[0] != visitor.run_version:
        visitor.kept["masking"] = visitor.run_version, {"masks": True}
    return visitor.kept["masking"][1]


def _masked() -> dict[int, tuple[str, int]]:
    """Only the documents that hold a detail."""
    visitor, found = state.visitor(), map(masked, project().analysis.documents.texts)
    return visitor.cached(
        "masked texts", visitor.run_version, lambda: {doc: each for doc, each in enumerate(found) if each[1]}
    )
