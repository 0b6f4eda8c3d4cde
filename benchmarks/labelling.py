"""Clusters found on half of a corpus, saved, reopened, and given to the other half."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.common import load, print_table
from textswarm.analysis.rows import FITS_NONE
from textswarm.comparing.measures import f_measure
from textswarm.project import Project, analyse, open_project
from textswarm.tables.reading import Corpus, NamedBytes

# Each corpus, and one on other subjects, whose texts should fit none of its clusters.
CORPORA = {"snips": "biomedical", "agnews": "stackoverflow"}
SEEDS = range(3)
OFF_TOPIC = 1000


def corpus_of(texts: np.ndarray) -> Corpus:
    return Corpus(pd.DataFrame({"text": texts}, dtype=str), text_columns=("text",))


def flagged(project: Project) -> float:
    return float((project.table()["cluster_note"] == FITS_NONE).mean())


def trial(name: str, seed: int) -> tuple[float, ...]:
    truth, texts = (np.array(column, dtype=object) for column in load(name))
    rng = np.random.default_rng(seed)
    first, second = np.array_split(rng.permutation(len(texts)), 2)
    fitted = analyse(corpus_of(texts[first]), n_clusters=len(set(truth)), seed=seed)
    saved = open_project(NamedBytes(name, fitted.to_bytes()))
    labelled = saved.label(corpus_of(texts[second]))
    off_topic = rng.choice(np.array(load(CORPORA[name])[1], dtype=object), OFF_TOPIC, replace=False)
    before = f_measure(truth[first], fitted.current.labels)
    after = f_measure(truth[second], labelled.current.labels)
    return before, after, after - before, flagged(labelled), flagged(saved.label(corpus_of(off_topic)))


def rows() -> Iterator[tuple[object, ...]]:
    for name in CORPORA:
        for seed in SEEDS:
            yield name, seed, *trial(name, seed)


if __name__ == "__main__":
    header = ["Corpus", "Seed", "F, fitted half", "F, labelled half", "Difference"]
    print_table([*header, "Flagged, labelled half", "Flagged, off-topic texts"], rows())
