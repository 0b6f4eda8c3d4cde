"""Independent pieces of work on all of this machine's cores, or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

from textswarm.errors import SettingError, TextswarmError

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Answer = TypeVar("Answer")

ALL_CORES = -1
CONNECT_SECONDS = 10


def parallel_map(
    function: Callable[[Shared, Item], Answer],
    shared: Shared,
    items: Iterable[Item],
    *,
    workers: int = ALL_CORES,
    scheduler: str | None = None,
) -> Iterator[Answer]:
    """Yield `function(shared, item)` for each item, in order, as the answers come in.

    `function` is a top-level one, and `shared` is the large input that all the items need.
    One worker means this process. Closing the iterator cancels the work that is left.
    """
    if workers != ALL_CORES and workers < 1:
        raise SettingError(f"workers cannot be {workers}: give 1 or more, or -1 for all cores.")
    call = partial(_on_one_thread, function)
    if scheduler:
        return _on_cluster(call, shared, list(items), scheduler)
    return _on_cores(call, shared, list(items), workers)


def _on_one_thread(function: Callable[[Shared, Item], Answer], shared: Shared, item: Item) -> Answer:
    """The number of threads changes the order of sums, and so could change an answer."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        return function(shared, item)


def _on_cores(call: Callable[..., Answer], shared: Any, items: list[Any], workers: int) -> Iterator[Answer]:
    from joblib import Parallel, delayed

    # Read-only memory maps would make numba compile every kernel a second time.
    pool = Parallel(workers if len(items) > 1 else 1, return_as="generator", max_nbytes=None)
    yield from pool(delayed(call)(shared, item) for item in items)


def _on_cluster(call: Callable[..., Answer], shared: Any, items: list[Any], address: str) -> Iterator[Answer]:
    try:
        from dask import delayed
        from distributed import Client
    except ImportError:
        raise TextswarmError('A scheduler needs Dask: pip install "textswarm[dask]".') from None

    with ExitStack() as stack:
        try:
            client = stack.enter_context(Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except (OSError, ValueError):
            raise TextswarmError(f"No Dask scheduler answers at {address}: check the address.") from None
        # Part of the graph rather than scattered, so that the scheduler can replace a dead worker's copy.
        once = delayed(shared, traverse=False)
        for future in client.compute([delayed(call)(once, delayed(item, traverse=False)) for item in items]):
            yield future.result()
