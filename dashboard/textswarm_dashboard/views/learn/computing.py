"""Learn's runs go to a worker, but most take a moment, so the page is spared a blinking progress bar."""

import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from textswarm_dashboard.session import jobs

_PATIENCE_SECONDS = 1.5


def computed(label: str, function: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
    """As `jobs.computed`, keyed on the arguments, but a quick result is waited for."""
    name, key = f"learn-{function.__name__}", (args, options)
    job = jobs.find(name)
    if job is None or job.key != key:
        job = jobs.start(name, function, *args, key=key, **options)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not job.finished and time.monotonic() < deadline:
            time.sleep(0.03)
    with st.container():
        return jobs.computed(name, key, label, function, *args, **options)
