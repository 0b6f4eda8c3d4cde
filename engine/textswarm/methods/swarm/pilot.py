"""A quick, small run of the tuned swarm, for choices that are made before the real one."""

from collections import deque
from typing import Any

from textswarm.core.arrays import Floats, Ints
from textswarm.methods.declaration import Problem
from textswarm.methods.swarm import tuned

_DEFAULTS = {setting.name: setting.default for setting in tuned.METHOD.settings}


def pilot_labels(vectors: Floats, weights: Ints, n_clusters: int) -> Ints:
    """It has a seed of its own, so that every seed and method gets the same choice."""
    small: dict[str, Any] = {
        "swarm_size": 3,
        "cycles": 12,
        "knn": 1,
        "sample_size": max(2_000, 25 * n_clusters),
    }
    search = tuned.search(Problem(vectors, weights, n_clusters, seed=0), **_DEFAULTS | small)
    return deque(search, maxlen=1)[0].labels
