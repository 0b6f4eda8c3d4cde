"""K-MajorClust: each text joins the cluster that pulls hardest on it, and no cluster may empty."""

from collections.abc import Iterator

import numpy as np

from textswarm.core.arrays import Floats, Ints
from textswarm.core.compiling import kernel
from textswarm.methods.baselines.shared import cycles_setting, is_blank, neighbour_graph, neighbours_setting
from textswarm.methods.declaration import Method, Problem, Snapshot


def search(problem: Problem, *, neighbours: int, cycles: int) -> Iterator[Snapshot]:
    rng = np.random.default_rng(problem.seed)
    n, k = len(problem.weights), problem.n_clusters
    labels = rng.permutation(n) % k
    yield Snapshot(0, cycles, labels)
    graph = neighbour_graph(problem.data, neighbours)
    pulls = graph.data * problem.weights[graph.indices]
    unlinked = is_blank(graph)
    sizes = np.bincount(labels[~unlinked], minlength=k)
    for cycle in range(1, cycles + 1):
        moves = sweep(graph.indptr, graph.indices, pulls, rng.permutation(n), labels, sizes)
        yield Snapshot(cycle, cycles, labels)
        if not moves:
            return


@kernel()
def sweep(starts: Ints, linked: Ints, pulls: Floats, order: Ints, labels: Ints, sizes: Ints) -> int:
    """Move each text in turn, updating `labels` and `sizes`, and count the moves. A tie is no move."""
    moves = 0
    totals = np.zeros(len(sizes))
    for text in order:
        totals[:] = 0
        for link in range(starts[text], starts[text + 1]):
            totals[labels[linked[link]]] += pulls[link]
        own, best = labels[text], totals.argmax()
        if totals[best] > totals[own] and sizes[own] > 1:
            labels[text] = best
            sizes[own] -= 1
            sizes[best] += 1
            moves += 1
    return moves


METHOD = Method(
    name="k-majorclust",
    title="K-MajorClust",
    summary="Each text joins the cluster that its most similar texts are in, until none moves.",
    search=search,
    space="tfidf",
    settings=(
        neighbours_setting(30),
        cycles_setting(100, "The most passes over the texts. It ends sooner once no text moves."),
    ),
)
