"""Import umap-learn without compiling the parts that the map never calls.

A plain `import umap` compiles pynndescent and every optimiser, which takes minutes the first time. The map
brings its own neighbour graph and uses one optimiser.
"""

import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any
from unittest.mock import patch

import numba
from numba import njit

_PACKAGES = ("umap", "pynndescent")
# The optimiser calls these two, and their declared types decide how they round.
_TYPED_AS_DECLARED = ("rdist", "tau_rand_int")

# At first only what umap imports from pynndescent; then umap's own modules too.
_lean_modules: dict[str, Any] = {
    "pynndescent": SimpleNamespace(NNDescent=type("NNDescent", (), {})),
    "pynndescent.distances": SimpleNamespace(named_distances={}),
    "pynndescent.sparse": SimpleNamespace(sparse_named_distances={}),
}
_one_at_a_time = threading.Lock()


@contextmanager
def lean_umap() -> Iterator[ModuleType]:
    """A umap that cannot search for neighbours. Outside this block, `import umap` gives the whole one."""
    with _one_at_a_time:
        whole_modules = _take_modules()
        sys.modules.update(_lean_modules)
        try:
            with patch.object(numba, "njit", _lazy_njit), warnings.catch_warnings():
                warnings.filterwarnings("ignore", "IProgress")  # A notebook would show it.
                umap = import_module("umap")
            yield umap
        finally:
            _lean_modules.update(_take_modules())
            sys.modules.update(whole_modules)


def _take_modules() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in _PACKAGES}


def _lazy_njit(declared: Any = None, **options: Any) -> Any:
    """`numba.njit`, but compiled at the first call, kept on disk, and for one thread.

    The kernels that would be parallel do little of the work, and that way compile three times as slowly.
    """
    if isinstance(declared, FunctionType):
        return _lazy_njit(**options)(declared)

    def decorate(kernel: FunctionType) -> Callable[..., Any]:
        # The name is also the cache file's, which the whole umap must not share.
        kernel.__qualname__ += "_lean"
        signature = declared if kernel.__name__ in _TYPED_AS_DECLARED else None
        options.update(parallel=False, cache=True)
        return njit(signature, **options)(kernel)

    return decorate
