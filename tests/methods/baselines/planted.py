"""Problems with a known answer."""

import numpy as np
from scipy import sparse

from textswarm.core.arrays import unit_rows
from textswarm.methods.catalogue import METHODS
from textswarm.methods.declaration import Problem

BASELINES = (
    "k-means",
    "spherical-k-means",
    "k-majorclust",
    "chameleon",
    "gsdmm",
    "btm",
    "lda",
    "tnmf",
    "ncut",
)


def planted_counts(topics=3, texts=40, seed=0):
    """Each text has six words of its topic's twelve, and one of any topic's."""
    rng = np.random.default_rng(seed)
    truth = np.arange(topics).repeat(texts)
    words = np.c_[
        12 * truth[:, None] + rng.integers(12, size=(len(truth), 6)),
        rng.integers(12 * topics, size=len(truth)),
    ]
    counts = np.zeros((len(truth), 12 * topics), np.float32)
    np.add.at(counts, (np.arange(len(truth))[:, None], words), 1)
    return truth, sparse.csr_array(counts)


def snapshots(name, data, k, weights=None, seed=0, **settings):
    method = METHODS[name]
    weights = np.ones(data.shape[0], np.int64) if weights is None else np.asarray(weights, np.int64)
    problem = Problem(unit_rows(data) if method.space else data, weights, k, seed)
    return list(
        method.search(problem, **{setting.name: setting.default for setting in method.settings} | settings)
    )


def final(name, data, k, weights=None, seed=0, **settings):
    return snapshots(name, data, k, weights, seed, **settings)[-1].labels
