import csv
import io
import os
import subprocess
import sys
import tempfile

import openpyxl
import pandas as pd
import pytest

from tests.tables.making import KEPT_AS_TEXT, TYPED, USERS_TABLE
from textswarm import TextswarmError
from textswarm.core.disk import check_destination, remove_abandoned, write_atomically
from textswarm.tables import writing
from textswarm.tables.writing import csv_bytes, workbook_bytes

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@here", "- a list item", "-", "\t=1", "\n=1", " =1", "＝1"]
HARMLESS = ["007", "1,5", "NA", "-5", "+3.5", "-1,5", "-1e-3", "a=b", "", "é\n车", "http://127.0.0.1/"]


def test_csv_guards_formulas_only_and_counts_them():
    written = csv_bytes(pd.DataFrame({"=title": FORMULAS + HARMLESS, "n": -1}))
    assert written.data.startswith(b"\xef\xbb\xbf")
    cells = [row[0] for row in csv.reader(io.StringIO(written.data.decode("utf-8-sig"), newline=""))]
    assert cells == ["'" + cell for cell in ["=title", *FORMULAS]] + HARMLESS
    assert written.warnings[0].startswith("11 cells")
    assert csv_bytes(pd.DataFrame({"text": HARMLESS})).warnings == ()


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers():
    texts = [*FORMULAS, *filter(None, HARMLESS), "{=1+1}", "<r><t>markup & more</r>"]
    table = pd.DataFrame({"=title": texts, "n": pd.array([3] + [None] * (len(texts) - 1), dtype="Int64")})
    sheet = openpyxl.load_workbook(io.BytesIO(workbook_bytes({"Rows": table}).data))["Rows"]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["A"]] == [
        (text, "s", None) for text in ["=title", *texts]
    ]
    assert (sheet["B2"].value, sheet["B3"].value) == (3, None)


def test_a_formula_after_another_separator_is_quoted():
    assert b'"late bus;=1+1;x"' in csv_bytes(pd.DataFrame({"id": [1], "text": ["late bus;=1+1;x"]})).data


def test_the_users_numbers_and_dates_are_typed_and_their_codes_are_not():
    table = USERS_TABLE.assign(euros=["1.100,50", "2.000"], zip=["90210", "10001"], ours=["1", "2"])
    book = openpyxl.load_workbook(io.BytesIO(workbook_bytes({"Rows": table}, typed=list(table)[:-1]).data))
    assert [list(column) for column in book["Rows"].iter_cols(min_row=2, values_only=True)] == [
        *(values for _, values in TYPED.values()),
        *KEPT_AS_TEXT,
        [1100.5, 2000],
        ["90210", "10001"],
        ["1", "2"],
    ]


@pytest.mark.parametrize(
    ("failure", "seen"),
    [(OSError(28, "No space left"), TextswarmError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_large_workbook_that_fails_leaves_no_texts_behind(tmp_path, monkeypatch, failure, seen):
    def fail(*_, **__):
        assert any(path.is_file() for path in tmp_path.rglob("*"))
        raise failure

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(writing, "_CELLS_IN_MEMORY", 1)
    monkeypatch.setattr("xlsxwriter.workbook.Workbook._store_workbook", fail)
    with pytest.raises(seen):
        workbook_bytes({"Rows": USERS_TABLE})
    assert not list(tmp_path.iterdir())


def test_what_a_killed_process_left_is_removed(tmp_path):
    script = (
        "import os, tempfile; from textswarm.core import disk; tempfile.tempdir = '.'\n"
        "os.fsync = lambda _: os._exit(1)\n"
        "with disk.scratch_folder(): disk.write_atomically('out.csv', b'texts')"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False)
    assert len(list(tmp_path.iterdir())) == 2
    write_atomically(tmp_path / "out.csv", b"later")
    assert [path.name for path in tmp_path.iterdir()] == ["out.csv"]


def test_another_machines_draft_is_left_for_a_day(tmp_path):
    draft = tmp_path / ".textswarm-00000000-999999999-abc.part"
    draft.touch()
    remove_abandoned(tmp_path)
    assert draft.exists()
    os.utime(draft, (0, 0))
    remove_abandoned(tmp_path)
    assert not draft.exists()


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


def test_a_workbook_shows_no_codes_for_control_characters():
    written = workbook_bytes({"Rows": pd.DataFrame({"a\x1b": ["so\x01late", "one\r\ntwo\tthree"]})})
    sheet = openpyxl.load_workbook(io.BytesIO(written.data))["Rows"]
    assert [cell.value for cell in sheet["A"]] == ["a ", "so late", "one\ntwo\tthree"]
    assert "spaces in 2 cells" in written.warnings[0]
