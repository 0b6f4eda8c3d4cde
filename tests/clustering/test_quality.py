"""Floors under the default's quality. Those on made-up texts need no outside data, so they never skip."""

import numpy as np
import pytest

import textswarm
from tests.planted_themes import drifting_texts, themed_texts
from tests.shared_data import corpus, shared_path
from textswarm.comparing.measures import f_measure

CORPORA = [drifting_texts(seed=seed) for seed in range(3)]
CORPORA += [themed_texts(10, texts=100, words=6, vocabulary=200, noise=0.3, seed=seed) for seed in range(2)]
FLOOR = 0.9  # The default scores .92.


def mean_f(corpora, seeds, **settings):
    scores = [
        f_measure(truth, textswarm.cluster(texts, n_clusters=len(set(truth)), seed=seed, **settings).labels)
        for truth, texts in corpora
        for seed in range(seeds)
    ]
    return np.mean(scores)


def test_the_default_stays_above_its_floor():
    assert mean_f(CORPORA, 1) > FLOOR


@pytest.mark.parametrize("off", [{"smoothing": False}, {"cycles": 0}], ids=str)
def test_the_floor_is_missed_with_a_main_idea_switched_off(off):
    assert mean_f(CORPORA, 1, **off) < FLOOR


def test_the_default_reaches_the_papers_figure_on_r8_test():
    assert mean_f([corpus("r8-test")], 5) >= 0.70


def test_small_themes_are_found_beside_a_dominant_one():
    table = textswarm.read(shared_path("faults/dominant.csv")).table
    assert mean_f([(table["Topic"], table["Text"])], 5, space="meaning") > 0.9  # missing them scores .73
