"""Public corpora and exports, read in place from a `shared` folder beside the checkout."""

from pathlib import Path

import pytest

from benchmarks import common


def shared_path(relative) -> Path:
    path = common.SHARED / relative
    if not path.exists():
        pytest.skip(f"{relative} may not be redistributed, and is not in {common.SHARED}")
    return path


def corpus(name):
    """The true labels and the texts."""
    shared_path(f"corpora/{name}.tsv")
    return common.load(name)
