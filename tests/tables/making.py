"""Small files, made in memory."""

import csv
import datetime
import io
import zipfile

import pandas as pd
import xlsxwriter

from textswarm.tables.reading import NamedBytes, read

COMMENTS = [
    "The bus is late, again and again",
    'A driver said "move along" to me',
    "Seats are dirty; floors are worse",
    "Fares went up twice this year",
    "More buses at night would help",
    "The app shows buses that never come",
]
TABLE = [["id", "comment", "score"], *([f"00{i}", text, f"{i},5"] for i, text in enumerate(COMMENTS))]
TYPED = {
    "whole": (["7", "-12"], [7, -12]),
    "price": (["$50", "$1,200.50"], [50, 1200.5]),
    "share": (["7%", "12.5%"], [0.07, 0.125]),
    "day": (["13/01/2025", "02/03/2025"], [datetime.datetime(2025, 1, 13), datetime.datetime(2025, 3, 2)]),
    "moment": (
        ["2025-01-13 09:30:05", "Mar 2, 2025 01:05 PM"],
        [datetime.datetime(2025, 1, 13, 9, 30, 5), datetime.datetime(2025, 3, 2, 13, 5)],
    ),
}
KEPT_AS_TEXT = [
    ["01234", "1234"],
    ["2.9", "2.10"],
    ["9007199254740993", "1"],
    ["+4477009", "+4477008"],
    ["1,200", "3,400"],
    ["01/02/2025", "03/04/2025"],
    ["2025-01-13T09:30:00+02:00", "2025-01-14T09:30:00Z"],
    ["12E45", "7"],
    ["=1+1", "late;=2+2"],
]
USERS_TABLE = pd.DataFrame(
    {name: cells for name, (cells, _) in TYPED.items()} | {f"c{i}": c for i, c in enumerate(KEPT_AS_TEXT)}
)


def read_bytes(content, name="file.csv", **options):
    return read(NamedBytes(name, content.encode() if isinstance(content, str) else content), **options)


def rows_of(corpus):
    return [list(corpus.table.columns), *corpus.table.to_numpy().tolist()]


def delimited(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


def workbook(**sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return buffer.getvalue()


def open_document(rows_xml):
    content = (
        '<office:document-content xmlns:office="o" xmlns:table="t" xmlns:text="x"><office:body>'
        f'<office:spreadsheet><table:table table:name="Answers">{rows_xml}</table:table></office:spreadsheet>'
        "</office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": content,
        }
    )


def open_document_row(cells, rows=1, columns=1):
    cell = (
        '<table:table-cell table:number-columns-repeated="{}" office:value-type="string"><text:p>{}</text:p>'
    )
    inner = "".join(cell.format(columns, text) + "</table:table-cell>" for text in cells)
    return f'<table:table-row table:number-rows-repeated="{rows}">{inner}</table:table-row>'


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()
