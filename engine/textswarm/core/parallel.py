"""Independent pieces of work on all of this machine's cores, or on a Dask cluster."""

import warnings
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack
from functools import partial
from numbers import Integral
from typing import Any, TypeVar

from textswarm.core.errors import SettingError, TextswarmError

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Answer = TypeVar("Answer")

ALL_CORES = -1
CONNECT_SECONDS = 10
WORKER_DIED = "Its worker died, probably for lack of memory: use fewer workers or fewer texts."


def _give_up(item: Any) -> Any:
    raise TextswarmError(f"A piece of the work could not be done. {WORKER_DIED}")


def parallel_map(
    function: Callable[[Shared, Item], Answer],
    shared: Shared,
    items: Iterable[Item],
    *,
    workers: int = ALL_CORES,
    scheduler: str | None = None,
    lost: Callable[[Item], Answer] = _give_up,
) -> Generator[Answer, None, None]:
    """Yield `function(shared, item)` for each item, in order, as the answers come in.

    `function` is a top-level one, and `shared` is the large input that all the items need.
    The work of a worker that dies is done again. `lost(item)` stands in for an item that keeps killing them.
    Closing the generator cancels the work that is left.
    """
    call = partial(_on_one_thread, function)
    if runs_here(workers, scheduler):
        return (call(shared, item) for item in items)
    if scheduler:
        return _on_cluster(call, shared, list(items), scheduler, lost)
    return _on_cores(call, shared, list(items), workers, lost)


def runs_here(workers: int, scheduler: str | None) -> bool:
    """Whether the work would stay in this process."""
    from joblib import effective_n_jobs

    if not isinstance(workers, Integral) or (workers != ALL_CORES and workers < 1):
        raise SettingError(f"workers cannot be {workers!r}: give 1 or more, or -1 for all cores.")
    return not scheduler and effective_n_jobs(workers) == 1


def _on_one_thread(function: Callable[[Shared, Item], Answer], shared: Shared, item: Item) -> Answer:
    """The number of threads changes the order of sums, and so could change an answer."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        return function(shared, item)


def _on_cores(
    call: Callable[..., Answer], shared: Any, items: list[Any], workers: int, lost: Callable[[Any], Answer]
) -> Generator[Answer, None, None]:
    if len(items) == 1:
        yield call(shared, items[0])
        return
    done, alone = 0, False
    while done < len(items):
        # One death breaks the whole pool, so the next item then runs alone, to show if it was the cause.
        batch = items[done : done + 1] if alone else items[done:]
        try:
            for answer in _in_pool(call, shared, batch, workers):
                done += 1
                yield answer
            alone = False
        except BrokenExecutor:
            if alone:
                done += 1
                yield lost(batch[0])
            alone = not alone


def _in_pool(
    call: Callable[..., Answer], shared: Any, items: list[Any], workers: int
) -> Generator[Answer, None, None]:
    from joblib import Parallel, delayed

    # Read-only memory maps would make numba compile every kernel a second time.
    pool = Parallel(workers, return_as="generator", max_nbytes=None)
    answers = pool(delayed(call)(shared, item) for item in items)
    try:
        for answer in answers:  # noqa: UP028 (`yield from` would close it before the warning is muted)
            yield answer
    finally:
        with warnings.catch_warnings(action="ignore"):  # that work was cancelled, as the caller wished
            answers.close()


def _on_cluster(
    call: Callable[..., Answer], shared: Any, items: list[Any], address: str, lost: Callable[[Any], Answer]
) -> Generator[Answer, None, None]:
    try:
        from dask import delayed
        from distributed import Client, KilledWorker
    except ImportError:
        raise TextswarmError('A scheduler needs Dask: pip install "textswarm[dask]".') from None

    with ExitStack() as stack:
        try:
            client = stack.enter_context(Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except (OSError, ValueError):
            raise TextswarmError(f"No Dask scheduler answers at {address}: check the address.") from None
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise TextswarmError(f"The scheduler has no workers: run `dask worker {address}`.") from None
        # Part of the graph rather than scattered, so that the scheduler can replace a dead worker's copy.
        once = delayed(shared, traverse=False)
        tasks = [delayed(call)(once, delayed(item, traverse=False)) for item in items]
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            futures = client.compute(tasks)
        for item, future in zip(items, futures, strict=True):
            try:
                yield future.result()
            except KilledWorker:
                yield lost(item)
            except CancelledError:
                raise TextswarmError(f"The scheduler at {address} went away: start it again.") from None
