import csv
import json

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables.making import delimited, read_bytes, rows_of
from textswarm import TextswarmError
from textswarm.tables.writing import csv_bytes, workbook_bytes

seeded = settings(derandomize=True, deadline=None, max_examples=150)
PIECES = [
    "bus",
    "late",
    "é",
    "车",
    "👍",
    "007",
    "1,5",
    "NA",
    " ",
    " ",
    ",",
    ";",
    "\t",
    "|",
    '"',
    "'",
    "\n",
    "\\",
    ":",
]
cells = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@st.composite
def tables(draw):
    header = [
        "id",
        *draw(st.lists(st.sampled_from(["text", "score", "Why?", "a b"]), min_size=1, unique=True)),
    ]
    body = draw(st.lists(st.lists(cells, min_size=len(header) - 1, max_size=len(header) - 1), min_size=1))
    return [header, *([str(number), *row] for number, row in enumerate(body))]


@seeded
@given(
    tables(),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_table_in_any_dialect_reads_back_equal(table, separator, line_end, quoting, encoding):
    content = delimited(table, delimiter=separator, lineterminator=line_end, quoting=quoting)
    assert rows_of(read_bytes(content.encode(encoding))) == table


@settings(seeded, max_examples=40)
@given(tables())
def test_what_is_written_reads_back_equal(table):
    frame = pd.DataFrame(table[1:], columns=table[0])
    as_lines = "\n".join(json.dumps(record) for record in frame.to_dict("records"))
    assert rows_of(read_bytes(csv_bytes(frame).data)) == table
    assert rows_of(read_bytes(workbook_bytes({"Rows": frame}).data, "file.xlsx")) == table
    assert rows_of(read_bytes(as_lines, "file.jsonl")) == table


@seeded
@given(st.lists(cells, max_size=12).map("\n".join), st.sampled_from(["a.csv", "a.txt", "a.json", "a.ris"]))
def test_any_text_is_read_or_refused_in_one_line(content, name):
    try:
        corpus = read_bytes(content, name)
    except TextswarmError as error:
        assert "\n" not in str(error)
    else:
        assert len(corpus.texts) == len(corpus.table) > 0
