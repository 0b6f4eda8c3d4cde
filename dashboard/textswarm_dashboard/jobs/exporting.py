"""The Export page's files, as a worker writes them."""

from textswarm.project import Project
from textswarm.project.rows import LabelledRows
from textswarm.tables.writing import Written, csv_bytes, workbook_bytes


def table_csv(rows: LabelledRows) -> Written:
    return csv_bytes(rows.table())


def table_workbook(rows: LabelledRows) -> Written:
    return workbook_bytes({"Rows": rows.table()})


def saved_project(project: Project) -> Written:
    return Written(project.to_bytes())
