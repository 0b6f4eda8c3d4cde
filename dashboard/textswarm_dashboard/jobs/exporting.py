"""The Export page's files, as a worker writes them."""

from textswarm.project import Project
from textswarm.tables.writing import Written, csv_bytes


def table_csv(project: Project, mask: bool = False) -> Written:
    return project.table_bytes(mask)


def codebook_csv(project: Project) -> Written:
    return csv_bytes(project.codebook())


def saved_project(project: Project) -> Written:
    return Written(project.to_bytes())
