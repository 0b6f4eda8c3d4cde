"""Small corpora and projects for the tests."""

import pandas as pd

from textswarm.project import Project
from textswarm.tables.reading import Corpus, read
from textswarm.tables.samples import SAMPLES


def survey():
    return read(SAMPLES["survey"].path, text_column=SAMPLES["survey"].text_column)


def corpus_of(text, **other_columns):
    return Corpus(pd.DataFrame({"text": text, **other_columns}, dtype=str), text_columns=("text",))


def fresh(project):
    return Project(project.analysis.edited(project.history.start))


def cluster_of(project, text):
    return int(project.current.doc_labels[project.docs_of(text)[0]])


def snapshot(project):
    return project.table().to_csv(), project.analysis.codebook
