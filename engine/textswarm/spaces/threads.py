"""Independent pieces of array work, side by side in one process."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from textswarm.core.arrays import one_thread

Item = TypeVar("Item")
Answer = TypeVar("Answer")
_MOST_THREADS = 4


def on_threads(function: Callable[[Item], Answer], items: Sequence[Item]) -> Iterator[Answer]:
    """In order. Each piece is done on one thread, so no answer depends on the number of cores."""
    if len(items) < 2:
        yield from map(function, items)
        return
    threads = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    with one_thread():
        try:
            yield from threads.map(function, items)
        finally:
            threads.shutdown(cancel_futures=True)
