"""Small files, made in memory."""

import csv
import io
import zipfile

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
