"""Whatever edits leave behind, every measure still answers: gaps, -1, one cluster, none, singletons."""

import gc
import pickle
import warnings
import weakref

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.insight.results import labelled, topics_with
from textswarm.insight.assessment import review
from textswarm.insight.confidence import confidence, runner_up
from textswarm.insight.examples import borderline_texts, typical_texts
from textswarm.insight.layout import preview
from textswarm.insight.placement import why
from textswarm.insight.tree import cluster_groups

TEXTS = ["oven flour", "oven butter", "the oven", "an oven", "tulip", "tulip spade", "xylem", "", "🙂 drum"]


def check_every_measure(result):
    labels, clusters = result.doc_labels, set(result.names)
    with warnings.catch_warnings(action="error"):
        found = pickle.loads(pickle.dumps(review(result)))
        assert set(found.verdicts) == clusters
        assert all(0 <= v.stability <= 1 and -1 <= v.separation <= 1 for v in found.verdicts.values())
        assert np.array_equal((confidence(result) >= 0) & (confidence(result) <= 1), labels >= 0)
        for label, second in zip(labels, runner_up(result), strict=True):
            assert second in (clusters - {label} or {-1})
        for examples in (typical_texts(result), borderline_texts(result)):
            assert set(examples) == clusters
            assert all((labels[docs] == cluster).all() for cluster, docs in examples.items())
        assert sum(group.size for group in cluster_groups(result, 2)) == (result.labels >= 0).sum()
        assert [why(result, doc).cluster for doc in range(len(labels))] == labels.tolist()
        assert np.isfinite(preview(result)).all()


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(TEXTS), st.sampled_from([-1, 0, 2, 9])), max_size=12))
@example([])
@example([("oven flour", -1)])
@example([("xylem", 2)])
def test_any_texts_in_any_clusters(rows):
    texts, labels = zip(("oven flour", 0), *rows, strict=True)
    check_every_measure(labelled(list(texts), labels))


@pytest.mark.parametrize(
    "texts", [["of the", "and so", "to be", "it is"], ["oven", "of the", "lawn", "keel"]]
)
def test_own_vectors_for_texts_without_words(texts):
    check_every_measure(labelled(texts, [0, 0, 1, 1], space=np.eye(4) + np.eye(4)[[1, 0, 3, 2]] / 2))


def test_measures_do_not_keep_a_result_alive():
    whole = topics_with()
    result = whole.edited(whole.doc_labels, whole.names)
    review(result)
    watch = weakref.ref(result)
    del result
    gc.collect()
    assert watch() is None
