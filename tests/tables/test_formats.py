import datetime
import gzip
import io
import json
from pathlib import Path

import pandas as pd
import pytest
import xlwt

from tests.tables.making import (
    COMMENTS,
    TABLE,
    delimited,
    open_document,
    open_document_row,
    read_bytes,
    rows_of,
    workbook,
    zipped,
)
from textswarm import TextswarmError, read

FRAME = pd.DataFrame(TABLE[1:], columns=TABLE[0])


def test_workbook_cells_read_as_they_are_shown():
    cells = [7, "007", 0.1 + 0.2, 123456789012345, True, datetime.datetime(2025, 3, 1), "NA"]
    corpus = read_bytes(workbook(Data=[["id", "value"], *enumerate(cells)]), "a.xlsx")
    assert corpus.table["value"].tolist() == [
        "7",
        "007",
        "0.3",
        "123456789012345",
        "TRUE",
        "2025-03-01",
        "NA",
    ]


def test_a_table_set_down_the_sheet_under_a_title():
    rows = [[], [], ["", "Bus survey"], [], *(["", *row] for row in TABLE)]
    corpus = read_bytes(workbook(Data=rows), "a.xlsx")
    assert (rows_of(corpus), corpus.used.header_row) == (TABLE, 5)


def test_a_cover_sheet_is_passed_over_and_any_sheet_can_be_chosen():
    content = workbook(Cover=[["note"], ["Draft"]], Empty=[], Answers=TABLE)
    corpus = read_bytes(content, "a.XLSX")
    assert (corpus.texts, corpus.sheets) == (COMMENTS, ("Cover", "Empty", "Answers"))
    assert "'Cover'" in corpus.notices[0]
    assert read_bytes(content, sheet="cover").texts == read_bytes(content, sheet=1).texts == ["Draft"]
    with pytest.raises(TextswarmError, match=r"no sheet 'Nope'.*'Answers'"):
        read_bytes(content, sheet="Nope")


def test_an_old_excel_file():
    book, buffer = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Answers")
    for row, cells in enumerate(TABLE):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(buffer)
    assert rows_of(read_bytes(buffer.getvalue(), "a.xls")) == TABLE


def test_open_document():
    assert rows_of(read_bytes(open_document("".join(map(open_document_row, TABLE))), "a.ods")) == TABLE


@pytest.mark.parametrize("orient", ["records", "columns", "split", "index", "table"])
def test_json_as_pandas_writes_it(orient):
    assert read_bytes(FRAME.to_json(orient=orient), "a.json").texts == COMMENTS


@pytest.mark.parametrize(
    "value",
    [
        COMMENTS,
        {"texts": COMMENTS},
        {"meta": {"tags": ["a"]}, "result": {"items": [{"body": text} for text in COMMENTS]}},
        {"train": [{"body": text} for text in COMMENTS[:4]], "test": [{"body": t} for t in COMMENTS[4:]]},
        {f"doc{i}": text for i, text in enumerate(COMMENTS)},
        [[i, text] for i, text in enumerate(COMMENTS)],
    ],
)
def test_the_records_are_found_in_any_shape_of_json(value):
    assert read_bytes(json.dumps(value, indent=1), "a.json").texts == COMMENTS


def test_nested_fields_become_columns_and_numbers_stay_as_written():
    content = (
        '{"id": 12345678901234567890, "user": {"age": 1.50}, "tags": ["a", "b"], "parts": [{"t": "x"}]}\n\n'
        '{"id": null, "late": true, "cut": "\\ud83d", "cut": "twice"}\n'
    )
    assert rows_of(read_bytes(content, "misnamed.txt")) == [
        ["id", "user.age", "tags", "parts.1.t", "late", "cut", "cut (2)"],
        ["12345678901234567890", "1.50", "a; b", "x", "", "", ""],
        ["", "", "", "", "true", "\ufffd", "twice"],
    ]


def test_broken_json_names_its_line():
    with pytest.raises(TextswarmError, match="line 2"):
        read_bytes('{"text": "fine"}\n{"text": oops}\n', "a.jsonl")


def test_parquet_keeps_long_ids_and_nested_fields():
    buffer = io.BytesIO()
    ids = pd.array([2**60 + 1, None], dtype="Int64")
    pd.DataFrame({"id": ids, "post": [{"text": "too slow"}, {"text": "so late"}]}).to_parquet(buffer)
    corpus = read_bytes(buffer.getvalue(), "a.parquet")
    assert rows_of(corpus) == [["id", "post.text"], [str(2**60 + 1), "too slow"], ["", "so late"]]


@pytest.mark.parametrize(
    "content",
    [
        "Provider: x\n\nTY  - JOUR\nAU  - Ames, A.\nAU  - Bell, B.\nT1  - Swarms\n"
        "AB  - They fly\nin groups.\n"
        "N2  - They fly in groups.\nER  - \n\nTY  - JOUR\nTI  - Do ants count?",
        "PMID- 1\nTI  - Swarms\nAB  - They fly\n      in groups.\nAU  - Ames A\n\n"
        "PMID- 2\nTI  - Do ants count?\n",
        "FN Clarivate\nVR 1.0\nPT J\nAU Ames, A\n   Bell, B\nTI Swarms\nAB They fly\n   in groups.\nER\n\n"
        "PT J\nTI Do ants\n   count?\nER\n\nEF\n",
        "PT\tAU\tTI\tAB\nJ\tAmes, A\tSwarms\tThey fly in groups.\t\nJ\tBell, B\tDo ants count?\t\t\n",
        'Authors,Title,Year,Abstract\n"Ames A.",Swarms,2020,They fly in groups.\n'
        "Bell B.,Do ants count?,2021,[No abstract available]\n",
    ],
    ids=["RIS", "MEDLINE", "Web of Science", "Web of Science, tabs", "Scopus"],
)
def test_references_join_title_and_abstract(content):
    corpus = read_bytes(content.replace("\n", "\r\n"), "export.txt")
    assert corpus.texts == ["Swarms. They fly in groups.", "Do ants count?"]
    assert corpus.with_text(corpus.text_columns[0]).texts == ["Swarms", "Do ants count?"]


def test_sub_folders_become_labels_in_a_zip_and_in_a_folder(tmp_path):
    members = {"all/late/1.txt": "so\nlate", "all/late/2.txt": "", "all/rude/3.TXT": "so rude"}
    members |= {"all/logo.png": "x", "all/.DS_Store": "x", "__MACOSX/all/._1.txt": "x"}
    for name, content in members.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    for corpus in (read_bytes(zipped(members), "a.zip"), read(tmp_path)):
        assert corpus.texts == ["so\nlate", "", "so rude"]
        assert corpus.table[corpus.likely_label_column].tolist() == ["late", "late", "rude"]
        assert "logo.png" in corpus.notices[0]


def test_several_tables_are_matched_by_column_name(tmp_path):
    (tmp_path / "may.csv").write_text(delimited(TABLE[:3]), newline="")
    (tmp_path / "june.xlsx").write_bytes(workbook(Data=[["Comment", "id"], *(r[1::-1] for r in TABLE[3:])]))
    corpus = read([tmp_path / "may.csv", tmp_path / "june.xlsx"])
    assert corpus.texts == COMMENTS
    assert corpus.table["file"].tolist() == ["may.csv"] * 2 + ["june.xlsx"] * 4
    assert "'score'" in corpus.notices[0]


def test_a_few_long_text_files_are_lists_unless_told_otherwise():
    content = zipped({"a.txt": "\n".join(COMMENTS[:3]), "b.txt": "\n".join(COMMENTS[3:])})
    assert read_bytes(content, "a.zip").texts == COMMENTS
    assert len(read_bytes(content, "a.zip", format="documents").texts) == 2


def test_one_table_packed_alone():
    assert rows_of(read_bytes(zipped({"readme.txt": "hi", "a.csv": delimited(TABLE)}), "a.zip")) == TABLE
    assert rows_of(read_bytes(gzip.compress(delimited(TABLE).encode()), "a.csv.gz")) == TABLE


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "no rows"),
        ("a.csv", b"id,text\n", "a header and no rows"),
        ("a.json", b"[]", "no rows"),
        ("a.csv", b"%PDF-1.7\n1 0 obj\n<< >>\nendobj\n", "not text.*pdf"),
        ("a.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text.*png"),
        ("a.xlsx", workbook(Data=TABLE)[:2000], "cut short"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.xls", b"<html><table><tr><td>x", "web page"),
        ("a.docx", zipped({"[Content_Types].xml": ""}), "not a table"),
        ("a.zip", zipped({"a.png": "x"}), "no text files"),
        ("a.parquet", b"PAR1\0\0\0\0", "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(name, content, cause):
    with pytest.raises(TextswarmError, match=cause):
        read_bytes(content, name)


@pytest.mark.parametrize("name", ["work.zip", "work.xlsx", "work.textswarm"])
def test_a_saved_project_is_known_under_any_name(name):
    saved = (Path(__file__).parents[1] / "project" / "version-1.textswarm").read_bytes()
    with pytest.raises(TextswarmError, match="is a saved project"):
        read_bytes(saved, name)
