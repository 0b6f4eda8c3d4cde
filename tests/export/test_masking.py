"""Contact details in all that is handed over. The people and numbers are invented."""

import io
import re
from itertools import product

import pandas as pd
import pytest

import textswarm
from textswarm.core.errors import TextswarmError
from textswarm.insight.layout import preview
from textswarm.tables.reading import Corpus

FAULTS = ["the printer jams on paper", "my password is rejected at login", "the wifi loses its signal"]
TEXTS = [
    f"Ring 07700 9001{n:02} or write to ida{n}@example.com. Sadly {fault} {when}."
    for n, (fault, when) in enumerate(product(FAULTS, ["now", "again", "too", "still"]))
]
TABLE = pd.DataFrame({"Comment": TEXTS, "Card": "4111 1111 1111 1111", "Day": "2025-01-13"})
DETAIL = re.compile(r"07700|9001\d\d|example\.com|ida\d|4111")
COUNTED = "12 e-mail addresses and 12 phone numbers"


@pytest.fixture(params=["analyse", "code"])
def project(request):
    corpus = Corpus(TABLE, ("Comment",))
    if request.param == "code":
        made = textswarm.code(corpus, codebook=["Printer", "Password", "Wifi"], space="words")
    else:
        made = textswarm.analyse(corpus, n_clusters=3, method="k-means", where="Card~4111 1111 1111 1111")
    made.coordinates = preview(made.current)
    return made


def test_the_report_masks_by_default_and_says_how_many(project):
    project.rename(0, "Ask ida0@example.com")
    data, warnings = textswarm.html_report(project)
    html = data.decode()
    assert not DETAIL.search(html) and "Ring [phone] or write to [e-mail]." in html
    assert COUNTED in html and COUNTED in warnings[0] and "names and postal addresses are not found" in html
    evidence = re.findall("<mark>(.*?)</mark>", html)
    assert bool(evidence) == project.analysis.is_coded and all(each.startswith("Sadly") for each in evidence)
    assert "ida3@example.com" in textswarm.html_report(project, mask=False).data.decode()


def test_the_table_is_unchanged_unless_the_user_asks(project, tmp_path):
    assert project.table()[list(TABLE)].equals(TABLE)
    (notice,) = project.save(tmp_path / "masked.csv", mask=True)
    assert f"“Comment”, “Card”: {COUNTED} and 12 card" in notice
    saved = pd.read_csv(tmp_path / "masked.csv")
    assert saved[list(TABLE)].equals(project.table(mask=True)[list(TABLE)])
    assert saved.iloc[0, 1:3].tolist() == ["[number]", "2025-01-13"] and not DETAIL.search(saved.to_csv())
    with pytest.raises(TextswarmError, match="whole table, unmasked"):
        project.save(tmp_path / "masked.textswarm", mask=True)


@pytest.mark.parametrize("mask", [False, True])
def test_a_workbooks_quotes_are_always_masked(project, mask):
    sheets = pd.read_excel(io.BytesIO(project.workbook_bytes(mask).data), sheet_name=None, engine="calamine")
    holding = {name for name, sheet in sheets.items() if DETAIL.search(sheet.to_csv())}
    assert "Summary" not in holding and ("Rows" in holding) == bool(holding) == (not mask)


def test_a_cluster_with_no_words_is_not_named_after_a_detail():
    texts = ["07700 900100", "ida1@example.com"]
    result = textswarm.cluster(texts, n_clusters=2, space=[[1, 0], [0, 1]])
    assert set(result.names.values()) == {"[phone]", "[e-mail]"}
