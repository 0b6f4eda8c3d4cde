"""The exported workbooks, as a real spreadsheet program shows them."""

import io
import os
import shutil
import subprocess

import openpyxl
import pandas as pd
import pytest

from tests.tables.making import USERS_TABLE
from textswarm.tables import workbook_bytes

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
EVERY_SHEET_AS_SHOWN = "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true,false,false,-1"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, analysed, _coded):
    """Each workbook, and a CSV file of each of its sheets. LibreOffice is slow to start, so it runs once."""
    folder = tmp_path_factory.mktemp("workbooks")
    analysed.save(folder / "analysed.xlsx")
    _coded.save(folder / "_coded.xlsx")
    (folder / "typed.xlsx").write_bytes(workbook_bytes({"Rows": USERS_TABLE}, typed=list(USERS_TABLE)).data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", EVERY_SHEET_AS_SHOWN, *folder.glob("*.xlsx")]
    subprocess.run(
        command, cwd=folder, check=True, capture_output=True, env=os.environ | {"LC_ALL": "C.UTF-8"}
    )
    return folder


def cells(source):
    return pd.read_csv(source, dtype=str, keep_default_na=False)


def test_numbers_dates_codes_and_formulas_are_shown_as_they_were_written(folder):
    assert cells(folder / "typed-Rows.csv").to_dict("list") == USERS_TABLE.to_dict("list")


@pytest.mark.parametrize("name", ["analysed", "_coded"])
def test_a_projects_workbook_shows_its_table_and_its_themes(folder, name, request):
    project = request.getfixturevalue(name)
    table = cells(io.StringIO(project.table().to_csv(index=False)))
    assert cells(folder / f"{name}-Rows.csv")[table.columns].to_dict("list") == table.to_dict("list")
    sizes = project.summary().set_index("name")["rows"].astype(str).to_dict()
    assert sizes.items() <= cells(folder / f"{name}-Summary.csv").set_index("name")["rows"].to_dict().items()
    for sheet in openpyxl.load_workbook(folder / f"{name}.xlsx"):
        assert len(cells(folder / f"{name}-{sheet.title}.csv")) == sheet.max_row - 1
