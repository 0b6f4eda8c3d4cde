"""The look that all charts share. Every colour here reads on both themes, so none has to ask which is on."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from textswarm.widgets import colour

__all__ = ["ACCENT", "FAINT", "HEAT", "MUTED", "SECOND", "colour", "plot", "translucent"]

ACCENT = "#2a85c7"
SECOND = "#e69f00"
MUTED = "#858c96"
FAINT = "rgba(133,140,150,0.3)"
HEAT = [(0.0, "rgba(42,133,199,0.04)"), (1.0, "rgba(42,133,199,1)")]


def translucent(code: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(code[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def plot(figure: go.Figure, *, key: str, config: dict[str, Any] | None = None, **options: Any) -> Any:
    """`st.plotly_chart`, with tight margins unless the figure has its own, and no link off the machine."""
    if figure.layout.margin.t is None:
        figure.update_layout(margin={"l": 8, "r": 8, "t": 36 if figure.layout.title.text else 12, "b": 8})
    figure.update_layout(hoverlabel_align="left")
    config = {"displaylogo": False, "showSendToCloud": False, **(config or {})}
    return st.plotly_chart(figure, key=key, config=config, **options)
