import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from tests.insight.results import TOPICS, doc_of, labelled, topics_with
from textswarm.core.arrays import unit_rows
from textswarm.core.errors import TextswarmError
from textswarm.insight import centres
from textswarm.insight.assessment import review
from textswarm.insight.confidence import confidence, least_sure, one_offs, runner_up
from textswarm.insight.examples import borderline_texts, typical_texts
from textswarm.insight.placement import why

MISPLACED, TORN, STRAY = "Violins, piano, choir", "tulip hedge anchor harbour", "quantum marmalade"


@pytest.fixture
def result():
    return topics_with((MISPLACED, 0), (TORN, 1), (STRAY, 2))


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.sampled_from([-1, 0, 3, 7]), min_size=1, max_size=12), st.booleans())
def test_closeness_equals_its_definition(labels, as_sparse):
    rng, labels = np.random.default_rng(len(labels)), np.array(labels)
    vectors, weights = unit_rows(rng.normal(size=(len(labels), 5))), rng.integers(1, 4, len(labels))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(centres, "BLOCK", 10)
        found = centres.closeness(sparse.csr_array(vectors) if as_sparse else vectors, weights, labels)
    for text, (vector, label) in enumerate(zip(vectors, labels, strict=True)):
        mass = 1 + np.log(weights) - (np.arange(len(labels)) == text)
        cosines = {
            c: unit_rows((mass * (labels == c))[None] @ vectors)[0] @ vector for c in set(labels) - {-1}
        }
        assert found.own[text] == pytest.approx(cosines.pop(label, 0), abs=1e-3)
        assert found.rival[text] == pytest.approx(max(cosines.values(), default=0), abs=1e-3)
        assert found.runner_up[text] == max(cosines, key=cosines.get, default=-1)


def test_the_doubtful_texts_are_the_least_sure(result):
    assert set(least_sure(result, 3)) == {doc_of(result, text) for text in (MISPLACED, TORN, STRAY)}
    assert np.median(confidence(result)) > 0.8
    assert confidence(result)[doc_of(result, MISPLACED)] < 0.1


def test_the_runner_up_is_where_a_text_belongs(result):
    assert runner_up(result)[doc_of(result, MISPLACED)] == 2
    assert runner_up(result)[doc_of(result, TORN)] == 3


def test_a_one_off_shares_nothing_and_is_written_once(result):
    assert one_offs(result).tolist() == [doc_of(result, STRAY)]
    assert not len(one_offs(topics_with((STRAY, 2), (STRAY, 2))))


def test_a_review_leaves_out_what_was_dealt_with(result):
    assert review(result, 2).one_offs["text"].tolist() == [STRAY]
    assert review(result, 2).least_sure["text"].tolist() == [MISPLACED, TORN]
    later = review(result, 1, skip=[doc_of(result, STRAY), doc_of(result, MISPLACED)])
    assert later.one_offs.empty
    assert later.least_sure["text"].tolist() == [TORN]


def test_typical_texts_are_on_topic_and_borderline_ones_are_not(result):
    for cluster, docs in typical_texts(result, 5).items():
        words = {word for doc in docs for word in result.documents.texts[doc].split()}
        assert len(set(docs)) == 5
        assert words <= set(list(TOPICS.values())[cluster].split())
    assert borderline_texts(result, 1)[0] == [doc_of(result, MISPLACED)]


def test_typical_texts_do_not_repeat_each_other():
    texts = ["the oven", "an oven", "my oven", "hot oven", "dirty oven", "hot lawn", "dirty lawn"]
    result = labelled(texts, [0, 0, 0, 0, 0, 1, 1])
    assert {doc_of(result, "hot oven"), doc_of(result, "dirty oven")} < set(typical_texts(result, 3)[0])


def test_why_gives_each_side_its_words_as_written(result):
    torn = why(result, doc_of(result, TORN))
    assert {pull.word for pull in torn.words} == {"tulip", "hedge"}
    assert {pull.word for pull in torn.runner_up_words} == {"anchor", "harbour"}

    misplaced = why(result, doc_of(result, MISPLACED))
    assert misplaced.words == []
    assert {pull.word for pull in misplaced.runner_up_words} == {"Violins", "piano", "choir"}
    assert [near.cluster for near in misplaced.nearest] == [2] * 5


def test_why_counts_the_other_rows():
    result = labelled(
        ["oven flour", "oven butter", "oven butter", "dough", "lawn", "tulip"], [0, 0, 0, 0, 1, 1]
    )
    (pull,) = why(result, doc_of(result, "oven flour")).words
    assert (pull.word, pull.inside, pull.outside) == ("oven", pytest.approx(2 / 3), 0)


def test_why_invents_nothing_for_a_stray(result):
    stray = why(result, doc_of(result, STRAY))
    assert (stray.words, stray.nearest, stray.confidence) == ([], [], 0)
    with pytest.raises(TextswarmError, match="not among"):
        why(result, -1)
