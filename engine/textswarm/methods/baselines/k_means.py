"""K-Means: scikit-learn's Lloyd iterations, a few at a time so that the caller can watch and stop."""

import warnings
from collections.abc import Iterator

from textswarm.methods.baselines.shared import cycles_setting
from textswarm.methods.declaration import Method, Problem, Snapshot

ROUNDS_PER_CYCLE = 10


def search(problem: Problem, *, cycles: int) -> Iterator[Snapshot]:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from threadpoolctl import ThreadpoolController

    threads = ThreadpoolController()
    start = "k-means++"
    for cycle in range(1, cycles + 1):
        model = KMeans(
            problem.n_clusters,
            init=start,
            n_init=1,
            max_iter=ROUNDS_PER_CYCLE,
            tol=0,
            random_state=problem.seed,
        )
        # Several threads would add up the centres in an order that changes from run to run.
        one_thread = threads.limit(limits=1)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), one_thread:
            model.fit(problem.data, sample_weight=problem.weights)
        yield Snapshot(cycle, cycles, model.labels_)
        if model.n_iter_ < ROUNDS_PER_CYCLE:
            return
        start = model.cluster_centers_


METHOD = Method(
    name="k-means",
    title="K-Means",
    summary="Moves each text to the nearest cluster centre, again and again: the usual baseline.",
    search=search,
    space="tfidf",
    settings=(cycles_setting(30, "A cycle is ten rounds of moving texts. It ends sooner once none moves."),),
)
