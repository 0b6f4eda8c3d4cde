"""Each default limit, met by a real file, in a process that is ended if it takes too much memory or time."""

import gzip
import io
import subprocess
import sys
import time
import zipfile

import pandas as pd
import psutil
import pytest
import xlsxwriter

from tests.tables.making import (
    TABLE,
    delimited,
    open_document,
    open_document_row,
    read_bytes,
    workbook,
    zipped,
)
from textswarm import TextswarmError

MEMORY_CAP = 900e6
CPU_SECONDS_CAP = 30
READ = """
import sys, textswarm
for path in sys.argv[1:]:
    try:
        print(len(textswarm.read(path).texts), "rows")
    except textswarm.TextswarmError as error:
        print(error)
"""


def read_under_caps(paths):
    with psutil.Popen([sys.executable, "-c", READ, *paths], stdout=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            if process.memory_info().rss > MEMORY_CAP or sum(process.cpu_times()[:2]) > CPU_SECONDS_CAP:
                process.kill()
                pytest.fail(f"Past a cap, after: {process.stdout.read()}")
            time.sleep(0.02)
        return process.stdout.read().splitlines()


def zeros_zipped(name, megabytes):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(name, "w") as member:
            member.write(bytes(1000))
        archive.getinfo(name).file_size = megabytes * 10**6  # the size that it declares is all that is read
    return buffer.getvalue()


def many_members(count):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for number in range(count):
            archive.writestr(zipfile.ZipInfo(f"{number}.txt"), b"")
    return buffer.getvalue()


def workbook_with_cells(places, text="x"):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        sheet = book.add_worksheet()
        for row, column in places:
            sheet.write_string(row, column, text)
    return buffer.getvalue()


def test_files_past_a_limit_are_refused_within_the_caps(tmp_path):
    cases = {
        "rows.csv": (b"id,text\n" + b"1,a\n" * 1_000_001, "max_rows"),
        "most_rows.csv": (b"id,text\n" + b"1,a\n" * 1_000_000, "1000000 rows"),
        "columns.csv": (b"id,text\n" + b"1,a\n" * 3000 + b"1," * 20_000, "3001 rows"),
        "packed.zip": (zeros_zipped("a.txt", 1001), "max_unpacked_mb"),
        "packed.xlsx": (zeros_zipped("xl/workbook.xml", 1001), "max_unpacked_mb"),
        "packed.csv.gz": (gzip.compress(bytes(10**6)) * 2000, "max_file_mb"),
        "members.zip": (many_members(100_001), "max_members"),
        "corner.xlsx": (workbook_with_cells([(n * 9000, n * 160) for n in range(100)]), "max_unpacked_mb"),
        "shared.xlsx": (
            workbook_with_cells([(row, 0) for row in range(40_000)], "x" * 32_000),
            "max_unpacked_mb",
        ),
        "repeats.ods": (open_document(open_document_row(["x"], 900_000, 16_000)), "max_unpacked_mb"),
        "deep.json": (b"[" * 10**6, "max_json_depth"),
        "values.json": (b"[" + b"{}," * 9_000_000 + b"{}]", "max_unpacked_mb"),
        "large.csv": (b"", "max_file_mb"),
    }
    for name, (content, _) in cases.items():
        (tmp_path / name).write_bytes(content)
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(200_000_001)
    messages = read_under_caps([tmp_path / name for name in cases])
    for (name, (_, expected)), message in zip(cases.items(), messages, strict=True):
        assert expected in message, name


@pytest.mark.parametrize(
    ("name", "content", "limit", "needed"),
    [
        ("a.csv", delimited(TABLE), "max_rows", 6),
        ("a.xlsx", workbook(Data=TABLE), "max_rows", 6),
        ("a.parquet", pd.DataFrame({"text": list("abc")}).to_parquet(), "max_rows", 3),
        ("a.txt", "word " * 300_000, "max_file_mb", 2),
        ("a.zip", zipped({"a.txt": "word " * 300_000}), "max_unpacked_mb", 2),
        ("a.zip", zipped({"a.txt": "a", "b.txt": "b"}), "max_members", 2),
        ("a.json", '{"a":' * 150 + '"[[[ \\" {{{"' + "}" * 150, "max_json_depth", 150),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_each_limit_is_exact_and_can_be_moved(name, content, limit, needed):
    assert read_bytes(content, name, **{limit: needed}).texts
    with pytest.raises(TextswarmError, match=limit):
        read_bytes(content, name, **{limit: needed - 1})
