"""The server's handle on one worker process."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import psutil

from textswarm.core.disk import remove_abandoned
from textswarm_dashboard.jobs.job import Job

# Not multiprocessing: its children import the main script, which under Streamlit is the whole dashboard.
COMMAND = [sys.executable, "-P", "-c", "from textswarm_dashboard.jobs.child import main; main()"]
LOW_PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else 10
STOP = b""


class Worker:
    """Calls `on_message(worker, kind, content)` from its own thread; the last kind is "died"."""

    def __init__(
        self, on_message: Callable[["Worker", str, Any], None], environment: Mapping[str, str]
    ) -> None:
        self.job: Job | None = None
        self.last_owner = ""
        self.began_at = self.heard_at = time.monotonic()
        self._told_to_stop = False
        self._on_message = on_message
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._process = psutil.Popen(
            COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **environment, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        # Either pipe blocks when a worker hangs, so each has a thread to itself.
        for loop in (self._read, self._write):
            threading.Thread(target=loop, daemon=True).start()

    def begin(self, job: Job) -> None:
        self.job, self.last_owner, self._told_to_stop = job, job.owner, False
        self.began_at = self.heard_at = time.monotonic()
        job.state, job.place, job.stage = "running", 0, ""
        self._outbox.put(job.call)

    def ask_to_stop(self) -> None:
        if not self._told_to_stop:
            self._told_to_stop = True
            self._outbox.put(STOP)

    def yield_priority(self) -> None:
        with suppress(psutil.Error):
            self._process.nice(LOW_PRIORITY)

    def memory(self) -> int:
        total = 0
        for process in self._family():
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def kill(self) -> None:
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()
        self._outbox.put(None)

    def _family(self) -> list[psutil.Process]:
        try:
            return [*self._process.children(recursive=True), self._process]
        except psutil.Error:
            return []

    def _read(self) -> None:
        try:
            with self._process.stdout as pipe, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    kind, content = pickle.load(pipe)
                    self.heard_at = time.monotonic()
                    self._on_message(self, kind, content)
        finally:
            self._on_message(self, "died", None)
            self._process.wait()
            remove_abandoned()  # a cancelled export may have had texts in the temporary folder

    def _write(self) -> None:
        with suppress(OSError), self._process.stdin as pipe:
            for message in iter(self._outbox.get, None):
                pickle.dump(message, pipe)
                pipe.flush()
