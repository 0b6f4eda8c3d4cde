"""A file that is made only when it is asked for, in a worker, and is then downloaded at once."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from textswarm.tables.writing import Written
from textswarm_dashboard.session import jobs
from textswarm_dashboard.ui import safe

# The click that asked for the file is long past when it is ready, so the page clicks for the visitor.
_CLICK_WHEN_THERE = """<script>(function click(tries) {
    const button = document.querySelector('.st-key-save-%s button');
    if (button) button.click(); else if (tries) setTimeout(click, 100, tries - 1);
})(100)</script>"""


def offer(
    name: str,
    key: object,
    label: str,
    saved_as: str,
    write: Callable[..., Written],
    /,
    *args: Any,
    **options: Any,
) -> None:
    """One button. `name` is a word that no other has; a file is made again whenever `key` has changed."""
    looks: dict[str, Any] = {"icon": ":material/download:", "width": "stretch"}
    job_name, awaited = f"download {name}", st.session_state.setdefault("awaited downloads", set())

    def ask() -> None:
        jobs.forget(job_name)
        awaited.add(name)

    job = jobs.find(job_name)
    if job and job.key != key:
        jobs.forget(job_name)
        job = None
    if job is None and name in awaited:
        job = jobs.start(job_name, write, *args, key=key, **options)
    if job and not jobs.watch(job, "Making the file"):
        return
    if job is None or job.state != "done":
        awaited.discard(name)
        st.button(label, key=f"make-{name}", on_click=ask, **looks)
        return
    st.download_button(label, job.result.data, saved_as, key=f"save-{name}", on_click="ignore", **looks)
    for warning in job.result.warnings:
        st.warning(safe.markdown(warning))
    if name in awaited:
        st.html(_CLICK_WHEN_THERE % name, unsafe_allow_javascript=True)
        awaited.discard(name)
