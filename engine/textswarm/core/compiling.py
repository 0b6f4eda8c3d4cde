"""Loops that numba compiles at their first call, and keeps on disk, and a quicker start."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial, update_wrapper
from typing import Any

_USUAL_THRESHOLDS = gc.get_threshold()


class Kernel:
    """Stands in for numba's own function, so that a process that calls no kernel never imports numba."""

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        update_wrapper(self, function)
        self._function = function
        self._options = {"cache": True, "no_cfunc_wrapper": True, **options}

    def __call__(self, *args: Any) -> Any:
        return self._compiled(*args)

    @property
    def _numba_type_(self) -> Any:
        """What numba asks for when one kernel calls another."""
        return self._compiled._numba_type_

    @cached_property
    def _compiled(self) -> Any:
        from numba import jit

        return jit(self._function, **self._options)


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Kernel]:
    """`numba.jit`, with its options.

    Have the caller make the arrays: each `np.zeros` within a kernel takes as long to compile as its loops.
    """
    return partial(Kernel, **options)


@contextmanager
def starting_up() -> Iterator[None]:
    """Importing and compiling make many objects and little garbage: looking for it is a fifth of the time."""
    gc.set_threshold(500_000)
    try:
        yield
    finally:
        gc.set_threshold(*_USUAL_THRESHOLDS)
