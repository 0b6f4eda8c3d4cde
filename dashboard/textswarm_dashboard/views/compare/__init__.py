"""The Compare page: several methods, several runs of each, and which did better."""

import streamlit as st

from textswarm_dashboard.jobs.job import Job
from textswarm_dashboard.session import jobs
from textswarm_dashboard.ui import safe
from textswarm_dashboard.views.compare import controls, results, standard, table


def show() -> None:
    standard.collect()
    controls.show()
    job = jobs.find(controls.JOB)
    if job is None:
        st.markdown(
            "Which method suits these texts? **Compare** runs each one several times, scores every run, "
            "and says whether the differences are more than chance."
        )
    elif jobs.watch(job, "Comparing", _so_far, stop=True):
        if job.state == "done":
            results.show(job.result, job.key)
        else:
            if job.state == "stopped":
                st.caption(safe.markdown(f"Stopped comparing on {job.key.corpus.name}."))
            _so_far(job)


def _so_far(job: Job) -> None:
    if job.updates:
        table.show(job.updates[-1])
