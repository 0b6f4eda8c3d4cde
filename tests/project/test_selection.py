import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.project.making import corpus_of
from textswarm import TextswarmError
from textswarm.tables.filters import Filter
from textswarm.text.selection import Selection
from textswarm.text.sentences import split_answer


@pytest.mark.parametrize(
    ("answer", "points"),
    [
        ("Too slow. It crashes! Why?", ["Too slow.", "It crashes!", "Why?"]),
        ("- fares\n* seats\r\n• wifi", ["fares", "seats", "wifi"]),
        ("1) fares 2) seats (3) wifi", ["fares", "seats", "wifi"]),
        ("1. fares 2. seats", ["fares", "seats"]),
        ("Two things:\na) fares\nb) seats", ["Two things:", "fares", "seats"]),
        ("I want: - lower fares - more seats * wifi", ["I want:", "lower fares", "more seats", "wifi"]),
        ("fares; seats", ["fares", "seats"]),
        ("I still use Python 2. It is old.", ["I still use Python 2.", "It is old."]),
        ("I use C. It is fast.", ["I use C.", "It is fast."]),
        ("太贵了。太慢了！", ["太贵了。", "太慢了！"]),
        ("बस देर से आती है। किराया ज़्यादा है।", ["बस देर से आती है।", "किराया ज़्यादा है।"]),
    ],
)
def test_an_answer_is_cut_at_sentences_and_list_marks(answer, points):
    assert split_answer(answer) == points


@pytest.mark.parametrize(
    "answer",
    [
        "Editors, e.g. Vim vs. Emacs, i.e. real ones",
        "Version 3.5 of example.com costs 1.20",
        "Dr. Rao of the U.S. office",
        "Late (twice. Really; twice) again",
        "Fish &amp; chips",
        "Seats - the old ones - are torn",
        "It is 2 * 3 times slower",
        "-5 degrees on board",
        "...",
        "",
    ],
)
def test_one_point_stays_whole(answer):
    assert split_answer(answer) == [answer]


@given(st.text("xyz .!?;\n-*()1。", max_size=60))
@settings(derandomize=True, max_examples=300)
def test_splitting_loses_no_letter(answer):
    def letters(text):
        return [character for character in text if character.isalpha()]

    assert letters("".join(split_answer(answer))) == letters(answer)


PEOPLE = corpus_of(
    ["a", "b", "c", "d"],
    town=["Leeds", " York ", "", "New York"],
    spend=["1,5", "1,200", "n/a", "-3"],
    day=["2025-01-31 23:59", "2025-02-01", "soon", "2024-12-01"],
)


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("town=York", "b"),
        ("2=York", "b"),
        (["town=York", "town=Leeds"], "ab"),
        ("town=", "c"),
        ("town~YORK", "bd"),
        (["town~york", "spend>=0"], "b"),
        (["spend>=1.5", "spend<=2"], "a"),
        ("day<=2025-01-31", "ad"),
        ("day>=2025-02-01", "b"),
    ],
)
def test_filters_keep_the_rows_that_pass_them_all(where, kept):
    answers = Selection.checked(where=where).apply(PEOPLE)
    assert "".join(answers.texts) == kept
    assert answers.rows.tolist() == ["abcd".index(text) for text in kept]


@pytest.mark.parametrize(
    ("where", "message"),
    [("town", "not a filter"), ("spend>=lots", "number"), ("city=York", "city"), ("town=Rome", "No row")],
)
def test_a_bad_filter_is_explained(where, message):
    with pytest.raises(TextswarmError, match=message):
        Selection.checked(where=where).apply(PEOPLE)


@given(st.text("a =~<>\\\n", min_size=1), st.lists(st.text("b =~<>\\"), min_size=1, max_size=3))
@settings(derandomize=True)
def test_a_filter_is_read_back_as_it_was_written(column, values):
    selection = Selection((Filter(column, values=tuple(values)), Filter(column, low=2)))
    assert Selection.checked(where=selection.where) == selection


def test_stacked_answers_keep_their_row_and_a_blank_row_is_kept_once():
    corpus = corpus_of(["fares. seats", "", ""], second=["wifi", "bins", " "])
    answers = Selection.checked(stack=["second", "text", 2], split=True).apply(corpus)
    assert answers.texts == ["fares.", "seats", "wifi", "bins", ""]
    assert answers.rows.tolist() == [0, 0, 0, 1, 2]
