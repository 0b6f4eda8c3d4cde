import json
import pickle

import pytest

from tests.shared_data import corpus as labelled_corpus
from tests.shared_data import shared_path
from tests.tables.making import COMMENTS, TABLE, delimited, read_bytes, rows_of
from textswarm import TextswarmError, read
from textswarm.tables.reading import Corpus


@pytest.mark.parametrize(
    ("name", "records", "column", "filled"),
    [
        ("survey_jupyter_ux.csv", 1706, 5, 764),
        ("surveymonkey_midwest.csv", 2778, 2, 2778),
        ("qualtrics_3row_dummy.csv", 15, "Matrix_text_1_TEXT", 15),
        ("semicolon_cp1252_moma.csv", 2253, "title", 2253),
    ],
)
def test_real_exports(name, records, column, filled):
    corpus = read(shared_path(f"exports/{name}"))
    assert (len(corpus.table), sum(map(bool, corpus.texts))) == (records, filled)
    assert corpus.text_column == corpus.column(column)


@pytest.mark.parametrize("name", ["clinc150", "sib200-en", "sib200-zh", "wikievents", "stackoverflow"])
def test_real_unquoted_corpora(name):
    labels, texts = labelled_corpus(name)
    corpus = read(shared_path(f"corpora/{name}.tsv"))
    assert [text.strip() for text in corpus.texts] == [text.strip() for text in texts]
    assert corpus.table[corpus.likely_label_column].tolist() == list(labels)


def test_surveymonkey_options_become_one_column():
    rows = [
        ["Respondent ID", "Why do you ride?", "Which days?", "", "", "Rate us", ""],
        ["", "Open-Ended Response", "Mon", "Tue", "Other (please specify)", "Speed", "Price"],
        ["1", "to get to work", "Mon", "Tue", "", "Good", "Bad"],
        ["2", "no car of my own", "", "Tue", "holidays", "Bad", "Bad"],
    ]
    corpus = read_bytes(delimited(rows))
    assert corpus.question == "Why do you ride?"
    assert corpus.table.iloc[:, 2:].to_dict("list") == {
        "Which days?": ["Mon; Tue", "Tue"],
        "Which days? - Other (please specify)": ["", "holidays"],
        "Rate us - Speed": ["Good", "Bad"],
        "Rate us - Price": ["Bad", "Bad"],
    }


@pytest.mark.parametrize("ids", [[], [[], ['{"ImportId":"startDate"}', '{"ImportId":"QID1_TEXT"}']]])
def test_qualtrics_keeps_its_codes_and_knows_its_question(ids):
    rows = [["StartDate", "Q1"], ["Start Date", "What went wrong?"], *ids]
    corpus = read_bytes(delimited(rows + [["2025-01-01", text] for text in COMMENTS]))
    assert (corpus.text_column, corpus.question, corpus.texts) == ("Q1", "What went wrong?", COMMENTS)


def test_survey_headers_under_a_title_and_with_slips():
    rows = [
        ["Bus survey"],
        ["ID", "Why?", "Days", "", ""],
        [],
        ["", "open-ended response ", "Mon", "Tue", ""],
    ]
    rows += [[i, text, "Mon" if i else "mon ", "Tue" * (i % 2), ""] for i, text in enumerate(COMMENTS)]
    corpus = read_bytes(delimited(rows))
    assert (list(corpus.table), corpus.texts) == (["ID", "Why?", "Days"], COMMENTS)
    assert corpus.table["Days"].tolist()[:2] == ["mon", "Mon; Tue"]


def test_a_row_of_totals_is_no_record():
    corpus = read_bytes(delimited([*TABLE, ["Total", "", "18"]]))
    assert (rows_of(corpus), corpus.notices) == (TABLE, ("Skipped the last row, which holds totals.",))
    assert read_bytes(delimited([*TABLE, ["Total", "chaos", "1"]])).texts[-1] == "chaos"


def test_a_plain_header_is_no_question():
    assert read_bytes(delimited(TABLE)).question == ""


def test_a_column_is_found_by_name_before_position():
    corpus = read_bytes("id,1,What did you think of it? \n5,6,fine\n", header_row=1)
    long = "What did you think of it? "
    assert [corpus.column(key) for key in (1, "1", "3", "ID", "what did you")] == [
        "id",
        "1",
        long,
        "id",
        long,
    ]


@pytest.mark.parametrize("key", [0, 4, -1, "nope", True, 1.5, []])
def test_a_wrong_column_is_refused(key):
    with pytest.raises(TextswarmError, match="column"):
        read_bytes(delimited(TABLE), text_column=key)


@pytest.mark.parametrize(
    "option",
    [{"delimiter": ";"}, {"separator": "ab"}, {"encoding": "zip"}, {"header_row": -1}, {"max_rows": 0}],
)
def test_a_wrong_option_is_named(option):
    with pytest.raises(TextswarmError, match=next(iter(option))):
        read_bytes(delimited(TABLE), **option)


def test_a_corpus_survives_pickle_and_json_and_can_be_read_again():
    content = delimited(TABLE, delimiter=";")
    corpus = read_bytes(content, text_column=["comment", 1], separator="semicolon")
    for copy in (
        pickle.loads(pickle.dumps(corpus)),
        Corpus.restore(corpus.table, json.loads(json.dumps(corpus.state()))),
        read_bytes(content, **corpus.arguments()),
    ):
        assert (rows_of(copy), copy.texts, copy.state()) == (TABLE, corpus.texts, corpus.state())
