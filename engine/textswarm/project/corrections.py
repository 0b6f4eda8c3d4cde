"""What each correction does to a `Coding`. A name that the user typed is never replaced by one of ours."""

import warnings
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np

from textswarm.core.arrays import Floats, Ints
from textswarm.core.errors import TextswarmError
from textswarm.project.edits import Coding
from textswarm.text import Documents
from textswarm.themes.naming import name_clusters

OTHER = "Other"
MAX_NAME_LENGTH = 200


def renamed(coding: Coding, cluster: int, name: str) -> Coding:
    name = " ".join(name.split())
    if not name or len(name) > MAX_NAME_LENGTH:
        raise TextswarmError(f"A cluster's name needs from 1 to {MAX_NAME_LENGTH} characters: type another.")
    if name.casefold() in _names_besides(coding, cluster):
        raise TextswarmError(f"Another cluster is called {name!r}: choose another name, or merge the two.")
    return replace(coding, names=coding.names | {cluster: name}, typed=coding.typed | {cluster})


def moved(coding: Coding, docs: Ints, to: Ints | int) -> Coding:
    """A cluster that loses its last text is gone. The others keep their names."""
    labels = np.array(coding.doc_labels)
    labels[docs] = to
    left = set(np.unique(labels).tolist())
    names = {cluster: name for cluster, name in coding.names.items() if cluster in left}
    return Coding(labels, names, coding.typed & left, coding.other if coding.other in left else None)


def merged(coding: Coding, documents: Documents, clusters: Sequence[int], name: str | None) -> Coding:
    """All go to the first of `clusters`. Without a `name`, typed names are joined, or one is found."""
    kept = clusters[0]
    typed = [coding.names[cluster] for cluster in clusters if cluster in coding.typed]
    after = moved(coding, np.flatnonzero(np.isin(coding.doc_labels, clusters)), kept)
    if name:
        return renamed(replace(after, other=None if after.other == kept else after.other), kept, name)
    if typed:
        return replace(_called(after, kept, " + ".join(typed)), typed=after.typed | {kept})
    return named(after, documents, [kept])


def gathered(coding: Coding, documents: Documents, docs: Ints, cluster: int, name: str | None) -> Coding:
    """`docs` become the new `cluster`."""
    after = moved(coding, docs, cluster)
    return renamed(after, cluster, name) if name else named(after, documents, [cluster])


def with_other(coding: Coding, docs: Ints, unused: int) -> Coding:
    """`docs` join the one-offs, in a cluster that the user may already have called "Other"."""
    called_other = (cluster for cluster, name in coding.names.items() if name.casefold() == OTHER.casefold())
    other = next(called_other, unused) if coding.other is None else coding.other
    after = moved(coding, docs, other)
    return replace(after, names={other: OTHER} | after.names, other=other)


def divided(coding: Coding, documents: Documents, vectors: Floats, numbers: Sequence[int]) -> Coding:
    """Cluster `numbers[0]` is cut into a part for each number, the largest first."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    docs = np.flatnonzero(coding.doc_labels == numbers[0])
    too_alike = TextswarmError(
        f"This cluster has too few different texts for {len(numbers)} parts: ask for fewer, or move texts."
    )
    if len(docs) < len(numbers):
        raise too_alike
    weights = documents.weights[docs]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        parts = KMeans(len(numbers), n_init=10, random_state=0).fit_predict(
            vectors[docs], sample_weight=weights
        )
    sizes = np.bincount(parts, weights, minlength=len(numbers))
    if not sizes.all():
        raise too_alike
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    return named(moved(coding, docs, np.array(numbers)[rank[parts]]), documents, numbers)


def named(coding: Coding, documents: Documents, clusters: Iterable[int]) -> Coding:
    """Find names for those of `clusters` whose name is ours to choose."""
    found = name_clusters(documents, coding.doc_labels)
    ours = [cluster for cluster in clusters if cluster not in coding.typed and cluster != coding.other]
    coding = replace(coding, names={key: name for key, name in coding.names.items() if key not in ours})
    for cluster in ours:
        coding = _called(coding, cluster, found[cluster])
    return coding


def _called(coding: Coding, cluster: int, name: str) -> Coding:
    """Give `name`, with a number after it if another cluster has it."""
    taken = _names_besides(coding, cluster)
    choices = chain([name], (f"{name} ({number})" for number in count(2)))
    free = next(choice for choice in choices if choice.casefold() not in taken)
    return replace(coding, names=dict(sorted((coding.names | {cluster: free}).items())))


def _names_besides(coding: Coding, cluster: int) -> Collection[str]:
    return {name.casefold() for other, name in coding.names.items() if other != cluster}
