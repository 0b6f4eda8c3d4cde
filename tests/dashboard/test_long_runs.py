"""While a real worker runs, edits are never discarded unasked, and its death costs only that run."""

import psutil
import pytest

from tests.dashboard.chores import wait_for
from textswarm_dashboard.session import jobs, runs, state

MINE = "A name of my own"


def edit(tab, name):
    tab.look_at(cluster=0)
    next(box for box in tab.text_input if box.label == "Name").set_value(name)
    assert tab.run().visitor.project.names[0] == name


@pytest.fixture
def running(real_workers, tab):
    """A tab with an edit, whose owner has agreed to a run that would take minutes."""
    edit(tab, MINE)
    tab.press("Run").press("Keep my edits")
    assert tab.visitor.project.names[0] == MINE and runs.JOB not in tab.visitor.jobs
    tab.find("number_input", "Cycles").set_value(100_000)
    job = tab.press("Run").press("Discard my edits and run").visitor.jobs[runs.JOB]
    wait_for(lambda: job.updates or job.finished)
    yield tab.run()
    job.cancel()


def test_a_new_run_asks_before_it_discards_edits(running):
    earlier = running.visitor.project
    edit(running, "Typed while it ran")
    assert running.press("Stop").finish(runs.JOB).says("while it ran")
    project = running.press("Discard my edits and show it").visitor.project
    assert project is not earlier and "Typed while it ran" not in project.names.values()


def test_a_class_server_survives_a_dead_worker_and_writes_no_ones_texts(running, tmp_path):
    assert state.limits().shared
    for worker in jobs.pool(umap=False)._workers:
        psutil.Process(worker._process.pid).kill()
    assert running.finish(runs.JOB).says("ended unexpectedly")
    assert running.visitor.project.names[0] == MINE
    assert running.go_to("data").says("headlines.csv")
    assert not list(tmp_path.rglob("*.textswarm"))
