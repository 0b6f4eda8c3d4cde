"""The program in a worker process: read calls from the server, and report on them."""

import inspect
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Generator
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO

from textswarm.core.errors import TextswarmError
from textswarm.core.progress import Stopped

OUT_OF_MEMORY = "This needs more memory than it may use here: try fewer texts or smaller settings."
FAULT = "This failed through a fault in textswarm. Your work is safe, and the server's log has the details."
PROGRESS_INTERVAL = 0.1


class Child:
    def __init__(self, inbox: BinaryIO, outbox: BinaryIO) -> None:
        self._inbox, self._outbox = inbox, outbox
        self._calls: SimpleQueue[bytes] = SimpleQueue()
        self._stop = threading.Event()
        self._sending = threading.Lock()
        self._stage, self._reported_at = "", 0.0

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        while True:
            self._send(*self._outcome(self._calls.get()))

    def _listen(self) -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                if call := pickle.load(self._inbox):
                    self._stop.clear()
                    self._calls.put(call)
                else:
                    self._stop.set()
        os._exit(0)  # The server has gone.

    def _outcome(self, call: bytes) -> tuple[str, Any]:
        try:
            function, args, options = pickle.loads(call)
            if "progress" in inspect.signature(function).parameters:
                options["progress"] = self._progress
            result = function(*args, **options)
            return "done", pickle.dumps(self._drain(result) if isinstance(result, Generator) else result)
        except Stopped:
            return "stopped", ""
        except TextswarmError as error:
            return "failed", str(error)
        except MemoryError:
            return "failed", OUT_OF_MEMORY
        except Exception:
            traceback.print_exc()
            return "failed", FAULT

    def _drain(self, steps: Generator[Any, None, Any]) -> Any:
        try:
            while True:
                update = steps.throw(Stopped()) if self._take_stop() else next(steps)
                self._send("update", pickle.dumps(update))
        except StopIteration as end:
            return end.value

    def _progress(self, stage: str, done: float) -> None:
        if self._take_stop():
            raise Stopped
        if stage != self._stage or time.monotonic() - self._reported_at > PROGRESS_INTERVAL:
            self._stage, self._reported_at = stage, time.monotonic()
            self._send("progress", (stage, float(done)))

    def _take_stop(self) -> bool:
        """True only once, so that a job can go on to wrap up its best so far."""
        asked = self._stop.is_set()
        if asked:
            self._stop.clear()
        return asked

    def _send(self, kind: str, content: Any) -> None:
        with self._sending:
            pickle.dump((kind, content), self._outbox)
            self._outbox.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    # The pipes move off the standard streams, where any library's print would corrupt them.
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    Child(inbox, outbox).serve()
