"""Reading what a visitor brings, in a worker, so that no file can stall the server or take it down."""

from dataclasses import dataclass, field
from typing import Any

from textswarm.core.errors import TextswarmError
from textswarm.project import Project, open_project
from textswarm.tables.reading import Corpus, Limits, NamedBytes, read
from textswarm.tables.reading.options import MEGABYTE
from textswarm.tables.reading.sources import is_project
from textswarm_dashboard.jobs.job import Job
from textswarm_dashboard.session import jobs, state

JOB = "upload"
_SOURCE = "upload behind the corpus"


@dataclass(frozen=True)
class Upload:
    """Bytes, never a path: a visitor cannot name a file on the server."""

    files: tuple[NamedBytes, ...]
    options: dict[str, Any] = field(default_factory=dict)  # keywords of `read`

    @property
    def is_project(self) -> bool:
        return any(map(is_project, self.files))


def start(upload: Upload) -> None:
    limits = state.limits()
    size, room = sum(len(file.data) for file in upload.files), limits.visitor_memory // 3
    if size > room:
        raise TextswarmError(
            f"These files hold {size / MEGABYTE:,.0f} MB, and this server takes {room / MEGABYTE:,.0f} MB at "
            "once: upload fewer, or use the textswarm command."
        )
    if not upload.is_project:
        jobs.start(JOB, read, list(upload.files), key=upload, **upload.options)
    elif len(upload.files) == 1:
        unpacked = min(Limits.max_unpacked_mb, limits.job_memory // MEGABYTE)
        jobs.start(JOB, open_project, upload.files[0], key=upload, max_unpacked_mb=unpacked)
    else:
        raise TextswarmError("A saved project opens by itself: upload it without other files.")


def current() -> Job | None:
    """The reading that is under way, or that failed. Its `key` is its Upload."""
    return jobs.find(JOB)


def source() -> Upload | None:
    """What the visitor's corpus was read from, unless that was a sample or a saved project."""
    visitor = state.visitor()
    upload, table = visitor.kept.get(_SOURCE, (None, None))
    if table is not visitor.corpus.table:
        visitor.kept.pop(_SOURCE, None)
        return None
    return upload


def follow() -> None:
    """Show a reading's progress. Once it has ended well, its corpus or its project is the visitor's."""
    job = current()
    if job and not job.finished:
        jobs.watch(job, "Reading your texts", stop=True)
    else:
        jobs.take(JOB, _receive)


def _receive(job: Job) -> None:
    if isinstance(job.result, Project):
        state.open_project(job.result)
    elif job.result is not None:
        _adopt(job.key, job.result)


def _adopt(upload: Any, corpus: Corpus) -> None:
    visitor, earlier = state.visitor(), source()
    if earlier and earlier.files is upload.files:
        corpus = corpus.with_text_like(visitor.corpus)
    visitor.load(corpus, corpus.likely_label_column)
    visitor.kept[_SOURCE] = upload, corpus.table
