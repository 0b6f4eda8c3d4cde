import csv
import io
import os

import openpyxl
import pandas as pd
import pytest

from textswarm import TextswarmError
from textswarm.core.disk import check_destination, write_atomically
from textswarm.tables.writing import csv_bytes, workbook_bytes

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@here", "- a list item", "-"]
HARMLESS = ["007", "1,5", "NA", "-5", "+3.5", "-1,5", "-1e-3", "a=b", "", "é\n车", "http://127.0.0.1/"]


def test_csv_guards_formulas_only_and_counts_them():
    written = csv_bytes(pd.DataFrame({"=title": FORMULAS + HARMLESS, "n": -1}))
    assert written.data.startswith(b"\xef\xbb\xbf")
    cells = [row[0] for row in csv.reader(io.StringIO(written.data.decode("utf-8-sig"), newline=""))]
    assert cells == ["'" + cell for cell in ["=title", *FORMULAS]] + HARMLESS
    assert written.warnings[0].startswith("7 cells")
    assert csv_bytes(pd.DataFrame({"text": HARMLESS})).warnings == ()


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers():
    texts = [*FORMULAS, *filter(None, HARMLESS), "{=1+1}", "<r><t>markup & more</r>"]
    table = pd.DataFrame({"=title": texts, "n": pd.array([3] + [None] * (len(texts) - 1), dtype="Int64")})
    sheet = openpyxl.load_workbook(io.BytesIO(workbook_bytes({"Rows": table}).data))["Rows"]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["A"]] == [
        (text, "s", None) for text in ["=title", *texts]
    ]
    assert (sheet["B2"].value, sheet["B3"].value) == (3, None)


def test_a_text_too_long_for_a_cell_is_reported():
    written = workbook_bytes({"Rows": pd.DataFrame({"text": ["x" * 32_767, "x" * 32_768, "👍" * 20_000]})})
    assert "2 longer texts are cut" in written.warnings[0]


@pytest.mark.parametrize(
    ("failure", "seen"),
    [(OSError(28, "No space left"), TextswarmError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_keeps_the_earlier_file_and_leaves_nothing(tmp_path, monkeypatch, failure, seen):
    def fail(_):
        raise failure

    write_atomically(tmp_path / "out.csv", b"earlier")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(seen):
        write_atomically(tmp_path / "out.csv", b"later")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


def test_an_input_is_refused_as_a_destination_under_any_name(tmp_path):
    source = tmp_path / "in.csv"
    source.write_text("x")
    (tmp_path / "alias.csv").hardlink_to(source)
    for destination, given in ((source, source), (tmp_path / "alias.csv", source), (source, tmp_path)):
        with pytest.raises(TextswarmError, match="is an input"):
            check_destination(destination, inputs=[given])
    check_destination(tmp_path / "out.csv", inputs=[source])
