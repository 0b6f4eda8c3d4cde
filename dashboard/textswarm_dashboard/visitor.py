"""One person's work, kept on the server so that it outlives a reload."""

import pickle
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from textswarm.errors import TextswarmError
from textswarm_dashboard.limits import MB
from textswarm_dashboard.workers.job import Job

if TYPE_CHECKING:
    from textswarm.project import Project, Selection
    from textswarm.reading import Corpus

T = TypeVar("T")
MAX_CACHED = 64


class Cached(NamedTuple):
    key: object
    value: Any
    size: int


class Visitor:
    """Read any attribute. Change the corpus with `load`, the project with `adopt`, and report `edited`."""

    def __init__(self, key: str, corpus: "Corpus", selection: "Selection", room: Callable[[], int]) -> None:
        self.key = key
        self.corpus = corpus
        self.selection = selection
        self.label_column: str | None = None
        self.text_settings: dict[str, Any] = {}  # keywords of textswarm.cluster
        self.project: Project | None = None
        self.data_version = 0  # rises with each corpus
        self.run_version = 0  # rises with each project
        self.version = 0  # rises with each project and each edit
        self.kept: dict[str, Any] = {}  # small things that a page wants back after a reload
        self.jobs: dict[str, Job] = {}
        self.tabs = 0
        self.seen_at = time.monotonic()
        self.lock = threading.RLock()  # Tabs of one browser share a visitor.
        self._room = room  # how many bytes this visitor may hold in all
        self._cache: dict[str, Cached] = {}
        self._corpus_size = self._project_size = 0

    def load(self, corpus: "Corpus", label_column: str | None = None) -> None:
        """Make `corpus` the one to cluster next. The last result stays until a run replaces it."""
        self._corpus_size = self._admitted(corpus, beside=self._project_size)
        self.corpus, self.label_column, self.selection = corpus, label_column, type(self.selection)()
        self.text_settings.pop("keep", None)
        self.data_version += 1

    def adopt(self, project: "Project") -> None:
        """Make `project`, fresh from a run or a file, the one that every page shows."""
        self._project_size = self._admitted(project, beside=self._corpus_size)
        self.project = project
        self.run_version += 1
        self.version += 1

    def edited(self) -> None:
        self.version += 1

    def cached(self, name: str, key: object, compute: Callable[[], T]) -> T:
        """The value last computed under `name`, if its `key` is equal. The value must be picklable."""
        entry = self._cache.get(name)
        if entry is None or entry.key != key:
            value = compute()
            entry = Cached(key, value, footprint(value))
        with self.lock:
            self._cache.pop(name, None)
            room = self._room() - entry.size
            while self._cache and (len(self._cache) >= MAX_CACHED or self.memory() > room):
                del self._cache[next(iter(self._cache))]
            self._cache[name] = entry
        return entry.value

    def memory(self) -> int:
        held: list[Cached | Job] = [*self._cache.values(), *self.jobs.values()]
        return self._corpus_size + self._project_size + sum(item.size for item in held)

    def cancel_jobs(self) -> None:
        for job in list(self.jobs.values()):
            if not job.finished:
                job.cancel()

    def _admitted(self, value: object, beside: int) -> int:
        size, room = footprint(value), self._room() - beside
        if size > room:
            raise TextswarmError(
                f"This needs {size / MB:,.0f} MB and this server has {max(room, 0) / MB:,.0f} MB left for "
                "you: use fewer rows or columns, or the textswarm command on your own computer."
            )
        return size


class _Tally:
    size = 0

    def write(self, data: Any) -> None:
        self.size += memoryview(data).nbytes


def footprint(value: object) -> int:
    """Roughly the bytes that `value` holds, counted without copying its arrays."""
    tally = _Tally()
    pickle.dump(value, tally, protocol=5)
    return tally.size
