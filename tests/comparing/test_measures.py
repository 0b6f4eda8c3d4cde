import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from textswarm.comparing.measures import MEASURES, f_measure, scores
from textswarm.core.errors import TextswarmError

quick = settings(max_examples=60, deadline=None, derandomize=True)
pairs = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=2, max_size=30).map(np.array)


def test_a_worked_example():
    found = scores(list("aaaabb"), [0, 0, 0, 1, 1, 2])
    assert list(found) == list(MEASURES)
    assert found["F"] == pytest.approx(4 / 6 * 6 / 7 + 2 / 6 * 2 / 3)
    assert found["ACC"] == pytest.approx(4 / 6)
    assert found["purity"] == pytest.approx(5 / 6)
    assert found["pairwise F"] == pytest.approx(2 * 3 / (7 + 4))


@quick
@given(pairs)
def test_nmi_and_ari_are_scikit_learns(table):
    truth, labels = table.T
    found = scores(truth, labels)
    assert found["NMI"] == pytest.approx(metrics.normalized_mutual_info_score(truth, labels), abs=1e-9)
    assert found["ARI"] == pytest.approx(metrics.adjusted_rand_score(truth, labels), abs=1e-9)


@quick
@given(pairs)
def test_cluster_numbers_and_row_order_do_not_matter(table):
    truth, labels = table.T
    assert scores(truth[::-1], 70 - 7 * labels[::-1]) == pytest.approx(scores(truth, labels))
    assert scores(truth, truth + 3) == pytest.approx(dict.fromkeys(MEASURES, 1))


def test_setting_a_whole_class_aside_counts_against_every_score():
    assert max(scores(list("aabbcc"), [0, 0, 1, 1, -1, -1]).values()) <= 0.8
    assert set(scores(list("aabb"), [-1] * 4).values()) == {0}


def test_lengths_must_match():
    with pytest.raises(TextswarmError, match="2 labels for 3 texts"):
        f_measure(["a", "b"], [0, 1, 1])
