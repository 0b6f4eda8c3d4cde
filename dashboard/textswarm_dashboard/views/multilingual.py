"""The one step that lets texts in other languages be compared by their meaning."""

import streamlit as st

from textswarm.spaces import MULTILINGUAL, encoder
from textswarm.text import LANGUAGES
from textswarm_dashboard.session import jobs, state

JOB = "multilingual"


def offer(languages: list[str]) -> None:
    """Nothing, unless texts in these languages need the multilingual model and this machine lacks it."""
    visitor, job = state.visitor(), jobs.find(JOB)
    if not encoder.needs_multilingual(languages):
        return
    if job and not jobs.watch(job, "Other languages", stop=True):
        return
    if encoder.model_ready(MULTILINGUAL.name):
        if job and job.key == visitor.run_version:
            st.info("The multilingual model is ready. From the next run on, it is used where it is needed.")
        return
    spoken = " and ".join(map(LANGUAGES.__getitem__, languages))
    gain = "one theme is joined across languages" if languages[1:] else "texts are also compared by meaning"
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(
            f":material/translate: These texts are in {spoken}. With the multilingual model, {gain}.",
            width="stretch",
        )
        if state.limits().shared:  # each worker would hold it, so that is for the server's owner to decide
            st.caption("Whoever runs this server can add it: see docs/languages.md.")
        else:
            st.button(
                f"Get it ({MULTILINGUAL.megabytes} MB, once)",
                icon=":material/download:",
                help="It is downloaded from Hugging Face and runs on this machine. No text is sent.",
                on_click=_fetch,
            )


def _fetch() -> None:
    jobs.start(JOB, encoder.fetch_model, key=state.visitor().run_version, model=MULTILINGUAL.name)
