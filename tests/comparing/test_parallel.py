import socket
import time
from pathlib import Path

import psutil
import pytest

from tests.comparing import chores
from tests.comparing.texts import labelled_texts
from textswarm.comparing.comparison import compare, comparing
from textswarm.core import parallel
from textswarm.core.errors import TextswarmError
from textswarm.core.parallel import parallel_map

TEXTS, LABELS = labelled_texts()
OPTIONS = {"methods": ["spherical-k-means", "gsdmm"], "runs": 12, "n_clusters": 5, "space": "tfidf"}


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])


def outcome(comparison):
    runs = comparison.runs_table().drop(columns=["seconds", "fitness"])
    return runs.to_dict(), [trial.labels.tolist() for trial in comparison.trials]


@pytest.fixture(scope="module")
def serial():
    return outcome(compare(TEXTS, LABELS, workers=1, **OPTIONS))


def test_a_dead_process_costs_no_answer(tmp_path):
    assert list(parallel_map(chores.dies_once, tmp_path, range(5), workers=2)) == [0, 1, 2, 3, 4]
    assert (tmp_path / "died").exists()


def test_an_item_that_always_kills_costs_only_itself():
    answers = parallel_map(chores.scaled, 3, [1, "fatal", 2], workers=2, lost=lambda item: f"lost {item}")
    assert list(answers) == [3, "lost fatal", 6]


def test_an_error_reaches_the_caller():
    with pytest.raises(ValueError, match="wrong item"):
        list(parallel_map(chores.scaled, 3, [1, "wrong"], workers=2))


@pytest.mark.filterwarnings("error")
def test_closing_cancels_the_rest(tmp_path):
    answers = parallel_map(chores.leaves_a_mark, tmp_path, range(500), workers=2)
    next(answers)
    answers.close()
    marks = set(tmp_path.iterdir())
    time.sleep(0.6)
    assert set(tmp_path.iterdir()) == marks
    assert len(marks) < 500


def test_cores_give_the_serial_results(serial):
    assert outcome(compare(TEXTS, LABELS, workers=2, **OPTIONS)) == serial


def loopback_cluster(workers):
    distributed = pytest.importorskip("distributed")
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    )


def test_a_cluster_gives_the_serial_results_though_a_worker_is_killed(serial):
    with loopback_cluster(2) as cluster:
        held = 0
        for comparison in comparing(TEXTS, LABELS, scheduler=cluster.scheduler_address, **OPTIONS):
            if len(comparison.trials) == 1:
                states = cluster.scheduler.workers.values()
                victim = max(states, key=lambda state: len(state.processing) + len(state.has_what))
                held = len(victim.processing) + len(victim.has_what)
                psutil.Process(victim.pid).kill()
    assert held
    assert outcome(comparison) == serial


def test_a_scheduler_that_is_absent_or_has_no_workers(monkeypatch):
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 1)
    with loopback_cluster(0) as cluster, pytest.raises(TextswarmError, match="dask worker tcp://127"):
        next(parallel_map(chores.scaled, 1, [1], scheduler=cluster.scheduler_address))
    with socket.socket() as silent, pytest.raises(TextswarmError, match="No Dask scheduler answers"):
        silent.bind(("127.0.0.1", 0))  # ours, and not listening
        next(parallel_map(chores.scaled, 1, [1], scheduler=f"127.0.0.1:{silent.getsockname()[1]}"))
