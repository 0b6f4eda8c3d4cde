"""Cutting a graph into two sides of comparable size, by its second eigenvector."""

from dataclasses import dataclass

import numpy as np
import scipy
from scipy import sparse

from textswarm.core.arrays import Floats, Ints, Sparse

LEAST_SHARE = 0.25  # of the weight, on each side: CHAMELEON's balance constraint
DENSE_UP_TO = 200
TELEPORT = 0.01


@dataclass(frozen=True)
class Cut:
    first: Ints  # the nodes on each side
    second: Ints
    weight: float  # summed over the edges that were cut
    edges: int


def bisect(graph: Sparse, weights: Ints) -> Cut:
    """The lightest balanced cut along the eigenvector. `graph` is symmetric, with two nodes or more."""
    n = len(weights)
    order = np.argsort(_second_eigenvector(graph), kind="stable")
    edges = sparse.triu(graph[order][:, order], format="coo")
    # An edge crosses every cut from just after its first end up to its second.
    crossing = np.cumsum(np.bincount(edges.row, edges.data, n) - np.bincount(edges.col, edges.data, n))[:-1]
    share = np.cumsum(weights[order])[:-1] / weights.sum()
    balance = np.minimum(share, 1 - share)
    allowed = balance >= min(LEAST_SHARE, balance.max())
    last = int(np.where(allowed, crossing, np.inf).argmin())
    cut = edges.data[(edges.row <= last) & (edges.col > last)]
    return Cut(order[: last + 1], order[last + 1 :], float(cut.sum()), len(cut))


def _second_eigenvector(graph: Sparse) -> Floats:
    """Of the random walk on the graph. A faint link between all nodes joins a graph that is in pieces."""
    n = graph.shape[0]
    faint = TELEPORT * (graph.sum() or 1) / n**2
    scale = (graph.sum(axis=1) + faint * n) ** -0.5
    if n <= DENSE_UP_TO:
        walk = (graph.toarray() + faint) * np.outer(scale, scale)
        return scipy.linalg.eigh(walk, subset_by_index=(n - 2, n - 2))[1][:, 0] * scale

    def step(vector: Floats) -> Floats:
        scaled = scale * vector
        return scale * (graph @ scaled + faint * scaled.sum())

    operator = sparse.linalg.LinearOperator((n, n), step, dtype=np.float64)
    return sparse.linalg.eigsh(operator, k=2, which="LA", tol=1e-4, rng=0)[1][:, 0] * scale
