"""CHAMELEON (Karypis, Han and Kumar, 1999): cut a neighbour graph into small parts, then merge them."""

import heapq
from collections.abc import Iterator

import numpy as np

from textswarm.core.arrays import Floats, Ints, Sparse, group_sums
from textswarm.core.settings import Setting
from textswarm.methods.baselines.bisection import bisect
from textswarm.methods.baselines.shared import neighbour_graph, neighbours_setting
from textswarm.methods.declaration import Method, Problem, Snapshot

PARTS_PER_CLUSTER = 3  # at least, so that merging has a choice when many clusters are wanted


def search(problem: Problem, *, neighbours: int, part_share: float, closeness: float) -> Iterator[Snapshot]:
    weights, k = problem.weights, problem.n_clusters
    graph = neighbour_graph(problem.data, neighbours)
    parts = _split(graph, weights, min(part_share, 1 / (PARTS_PER_CLUSTER * k)), k)
    merger = Merger(graph, weights, parts)
    merges = int(parts.max()) + 1 - k
    yield Snapshot(0, merges, parts)
    for merge in range(1, merges + 1):
        merger.merge(*merger.best_pair(closeness))
        yield Snapshot(merge, merges, merger.labels)


def _split(graph: Sparse, weights: Ints, share: float, k: int) -> Ints:
    """Bisect the largest part until each holds at most `share` of the texts, or has only a few of them."""
    parts = np.zeros(len(weights), np.intp)
    # The inner cut of a part of one or two texts says nothing about how tight it is.
    limit = max(share * weights.sum(), 5)
    largest = [(-weights.sum(), 0)]
    count = 1
    while largest and (-largest[0][0] > limit or count < k):
        part = heapq.heappop(largest)[1]
        members = np.flatnonzero(parts == part)
        if len(members) > 1:
            cut = bisect(graph[members][:, members], weights[members])
            parts[members[cut.second]] = count
            heapq.heappush(largest, (-weights[members[cut.first]].sum(), part))
            heapq.heappush(largest, (-weights[members[cut.second]].sum(), count))
            count += 1
    return parts


class Merger:
    """The parts, with the links between each two and the links that hold each one together."""

    def __init__(self, graph: Sparse, weights: Ints, parts: Ints) -> None:
        self.graph, self.weights, self.labels = graph, weights, parts.copy()
        self.typical_link = graph.data.mean() if graph.nnz else 1.0
        self.sizes = np.bincount(parts, weights)
        self.link_weight, self.link_count = self._between(graph), self._between(graph.sign())
        inner = np.array([self._inner_cut(part) for part in range(len(self.sizes))])
        self.inner_weight, self.inner_mean = inner.T

    def scores(self, closeness: float) -> tuple[Ints, Ints, Floats]:
        """For each linked pair, relative interconnectivity times a power of relative closeness."""
        a, b = np.nonzero(np.triu(self.link_count, 1))
        weight = self.link_weight[a, b]
        interconnectivity = 2 * weight / (self.inner_weight[a] + self.inner_weight[b])
        share = self.sizes[a] / (self.sizes[a] + self.sizes[b])
        inner_mean = share * self.inner_mean[a] + (1 - share) * self.inner_mean[b]
        return a, b, interconnectivity * (weight / self.link_count[a, b] / inner_mean) ** closeness

    def best_pair(self, closeness: float) -> tuple[int, int]:
        a, b, scores = self.scores(closeness)
        if len(scores):
            return a[scores.argmax()], b[scores.argmax()]
        # Nothing is linked any more: joining the two smallest does least harm.
        first, second = np.argsort(np.where(self.sizes > 0, self.sizes, np.inf), kind="stable")[:2]
        return first, second

    def merge(self, kept: int, gone: int) -> None:
        self.labels[self.labels == gone] = kept
        for totals in (self.sizes, self.link_weight, self.link_weight.T, self.link_count, self.link_count.T):
            totals[kept] += totals[gone]
            totals[gone] = 0
        self.inner_weight[kept], self.inner_mean[kept] = self._inner_cut(kept)

    def _between(self, links: Sparse) -> Floats:
        ones, count = np.ones(len(self.labels)), len(self.sizes)
        return group_sums(group_sums(links, self.labels, count, ones).T, self.labels, count, ones).toarray()

    def _inner_cut(self, part: int) -> tuple[float, float]:
        """The total and mean weight of the links that a bisection cuts; failing any, one typical link."""
        members = np.flatnonzero(self.labels == part)
        if len(members) > 1:
            cut = bisect(self.graph[members][:, members], self.weights[members])
            if cut.edges:
                return cut.weight, cut.weight / cut.edges
        return self.typical_link, self.typical_link


METHOD = Method(
    name="chameleon",
    title="CHAMELEON",
    summary="Cuts a network of similar texts into small parts, then merges the parts that fit together.",
    search=search,
    space="tfidf",
    settings=(
        neighbours_setting(10),
        Setting(
            "part_share",
            "Size of a part",
            0.025,
            "The largest share of the texts that a part may hold before merging starts.",
            low=0.002,
            high=0.5,
        ),
        Setting(
            "closeness",
            "Weight of closeness (α)",
            2.0,
            "Above 1, strong links between two parts matter more than many links.",
            low=0,
            high=10,
            advanced=True,
        ),
    ),
    random=False,
)
