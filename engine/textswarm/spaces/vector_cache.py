"""Sentence vectors kept on disk, so that the same texts are read by the model only once."""

import hashlib
import io
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from textswarm.core.arrays import Floats
from textswarm.core.caching import cache_folder
from textswarm.core.errors import TextswarmError

_MOST_BYTES = 500_000_000


def remembered(model: str, texts: list[str], compute: Callable[[], Floats]) -> Floats:
    """`model` must differ wherever the vectors would. A cache that fails costs time, never the run."""
    from textswarm.core.disk import write_atomically

    folder = cache_folder("vectors")
    path = folder / f"{hashlib.sha256(json.dumps([model, texts]).encode()).hexdigest()}.npy"
    with suppress(OSError, ValueError, EOFError):
        vectors = np.load(path)
        path.touch()
        return vectors
    vectors = compute()
    if vectors.nbytes <= _MOST_BYTES:
        content = io.BytesIO()
        np.save(content, vectors)
        with suppress(OSError, TextswarmError):
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            write_atomically(path, content.getvalue())
            _drop_oldest(folder)
    return vectors


def _drop_oldest(folder: Path) -> None:
    total = 0
    for path in sorted(folder.glob("*.npy"), key=lambda path: -path.stat().st_mtime):
        total += path.stat().st_size
        if total > _MOST_BYTES:
            path.unlink()
