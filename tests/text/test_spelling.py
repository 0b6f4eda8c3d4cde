"""Typos and spacing fold into the common spelling, and real words stay apart."""

import pytest

import textswarm
from tests.shared_data import shared_path
from tests.text.test_words import same_counts
from textswarm.text import TextOptions, prepare, prepare_new


@pytest.mark.parametrize(
    "rare", ["delviery", "delivry", "deliverry", "delivwry", "selivery", "delevery", "de-livery"]
)
def test_a_slip_joins_the_common_word(rare):
    assert same_counts("delivery", rare, among=["delivery"] * 20)


@pytest.mark.parametrize(
    ("common", "rare"),
    [
        ("contract", "contact"),
        ("country", "county"),
        ("testing", "texting"),
        ("angles", "angels"),
        ("mysql", "mssql"),
        ("hibernate", "nhibernate"),
        ("northeast", "northwest"),
        ("taxis", "tax is"),
        ("notable", "no table"),
        ("putin", "put in"),
    ],
)
def test_a_real_word_stays_apart_however_rare(common, rare):
    assert not same_counts(common, rare, among=[common] * 200)


def test_a_spelling_that_is_not_rare_is_no_typo():
    assert not same_counts("delivery", "delivry", among=["delivery"] * 20 + ["delivry"] * 10)


def test_missing_accents_are_a_typo():
    assert same_counts("hôpital", "hopital", among=["hôpital"] * 9, language="fr")


@pytest.mark.parametrize(
    ("common", "others"),
    [("website", ["web site", "Web-Site", "web_site"]), ("login", ["log in"]), ("email", ["e-mail"])],
)
def test_a_compound_joins_its_common_spelling(common, others):
    assert same_counts(common, *others, among=[common] * 5)


def test_words_run_together_are_parted():
    assert same_counts("car park", "carpark", "#CarPark", among=["car park"] * 20)


def test_a_compound_never_spans_two_texts_or_a_full_stop():
    documents = prepare(["a web", "b web. Site", "site", *["website"] * 5], TextOptions())
    assert documents.counts.sum(axis=0).tolist() == [2, 2, 1]


def test_unseen_texts_fold_in_the_same_way():
    documents = prepare(["website delivery"] * 9 + ["web site", "parcels"], TextOptions())
    new = prepare_new(["Web-site delivrey", "website deliveries"], documents)
    assert new.counts.toarray().tolist() == [[1, 0, 1]] * 2


def test_the_spellings_of_midwest_share_a_cluster_and_its_neighbours_do_not():
    texts = textswarm.read(shared_path("exports/surveymonkey_midwest.csv")).texts
    labels = dict(zip(texts, textswarm.cluster(texts, n_clusters=20, cycles=3).labels, strict=True))
    assert {labels[text] for text in ("mid-west", "Mid West", "nidwest")} == {labels["Midwest"]}
    assert labels["Midwest"] not in (-1, labels["mideast"], labels["northwest"])
