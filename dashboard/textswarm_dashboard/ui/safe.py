"""Users' text stays text. `st.text` and `st.dataframe` need no help; everything else goes through here."""

import html
import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from textswarm.core.errors import TextswarmError

_MARKS = re.compile(r"[\\`*_\[\]<>~$&|:]|^[-+#=]|(?<=\d)[.)](?= |$)|#$")
# Streamlit finds links, emoji, icons and arrows after escapes are undone. An invisible joiner parts them.
_SHORTHAND = re.compile(r"(?<=:)(?=\S)|(?<=\S)(?=@)|(?<=www)(?=\.)|(?<=[<>~-])(?=[->=])", re.IGNORECASE)


def markdown(text: object) -> str:
    """One line for a caption, label, option, heading, help or message, all of which render Markdown."""
    return _MARKS.sub(r"\\\g<0>", _SHORTHAND.sub("\u2060", " ".join(str(text).split())))


def plotly(text: object, *, width: int | None = None, limit: int | None = None) -> str:
    """For a Plotly hover, label or legend: cut to `limit` characters and wrapped at `width`."""
    line = " ".join(str(text).split())
    if limit and len(line) > limit:
        line = line[: limit - 1] + "…"
    lines = textwrap.wrap(line, width) if width and len(line) > width else [line]
    return "<br>".join(html.escape(part, quote=False).replace("%{", "%&#123;") for part in lines)


def error(message: object) -> None:
    st.error(markdown(message), icon=":material/error:")


@contextmanager
def errors() -> Iterator[None]:
    """Show a TextswarmError as a plain message, and go on with the page after the block."""
    try:
        yield
    except TextswarmError as problem:
        error(problem)
