"""All visitors' work, within the server's memory."""

import threading
import time
from collections.abc import Callable
from functools import partial

from textswarm_dashboard.limits import Limits
from textswarm_dashboard.visitor import Visitor

Newcomer = Callable[[str, Callable[[], int]], Visitor]


class Store:
    def __init__(self, limits: Limits, newcomer: Newcomer) -> None:
        self._limits, self._newcomer = limits, newcomer
        self._visitors: dict[str, Visitor] = {}
        self._lock = threading.RLock()

    def visitor(self, key: str) -> Visitor:
        with self._lock:
            if key not in self._visitors:
                self._visitors[key] = self._newcomer(key, partial(self._room_for, key))
            self._visitors[key].seen_at = time.monotonic()
            return self._visitors[key]

    def open_tab(self, key: str) -> Visitor:
        with self._lock:
            visitor = self.visitor(key)
            visitor.tabs += 1
            return visitor

    def close_tab(self, visitor: Visitor) -> None:
        with self._lock:
            visitor.tabs -= 1
            visitor.seen_at = time.monotonic()

    def forget(self, key: str) -> None:
        with self._lock:
            self._visitors.pop(key).cancel_jobs()

    def sweep(self) -> None:
        """Cancel the jobs of those who have left, and drop their work when it is old or in the way."""
        with self._lock:
            excess = sum(visitor.memory() for visitor in self._visitors.values()) - self._limits.store_memory
            for visitor in sorted(self._visitors.values(), key=lambda visitor: visitor.seen_at):
                if not self._has_left(visitor):
                    continue
                visitor.cancel_jobs()
                if excess > 0 or time.monotonic() - visitor.seen_at > self._limits.forgotten_after:
                    excess -= visitor.memory()
                    self.forget(visitor.key)

    def _has_left(self, visitor: Visitor) -> bool:
        return not visitor.tabs and time.monotonic() - visitor.seen_at > self._limits.abandoned_after

    def _room_for(self, key: str) -> int:
        present = [other for other in list(self._visitors.values()) if not self._has_left(other)]
        taken = sum(other.memory() for other in present if other.key != key)
        return min(self._limits.visitor_memory, self._limits.store_memory - taken)
