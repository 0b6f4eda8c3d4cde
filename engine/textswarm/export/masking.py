"""A table without its contact details, for a user who asks."""

from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path

import pandas as pd

from textswarm.core.errors import SettingError
from textswarm.tables.writing import Written, csv_bytes, workbook_bytes
from textswarm.text.privacy import NAMES_NOT_FOUND, count_details, described, masked


def masked_table(table: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """Every column is masked, since the table may have one of addresses. The sentence says which changed."""
    table, found, changed = table.copy(), Counter[str](), list[str]()
    for position, (name, cells) in enumerate(table.items()):
        texts = [cell for cell in cells.tolist() if isinstance(cell, str)]
        if details := count_details(texts):
            shown = {text: masked(text)[0] for text in set(texts)}
            table.isetitem(
                position, pd.array([shown.get(cell, cell) for cell in cells.tolist()], cells.dtype)
            )
            found, changed = found + details, [*changed, f"“{name}”"]
    done = f"Masked in {', '.join(changed)}: {described(found)}." if found else "Nothing needed masking."
    return table, f"{done} {NAMES_NOT_FOUND}"


def masked_csv(table: pd.DataFrame) -> Written:
    table, notice = masked_table(table)
    data, warnings = csv_bytes(table)
    return Written(data, (notice, *warnings))


def masked_workbook(sheets: Mapping[str, pd.DataFrame], *, typed: Collection[str]) -> Written:
    """The notice is of the first sheet, which holds the rows. A header of the others may be a segment."""
    tables, notices = zip(*map(masked_table, sheets.values()), strict=True)
    rest = [table.rename(columns=lambda header: masked(str(header))[0]) for table in tables[1:]]
    data, warnings = workbook_bytes(dict(zip(sheets, [tables[0], *rest], strict=True)), typed=typed)
    return Written(data, (notices[0], *warnings))


def check_maskable(path: Path, mask: bool | None) -> None:
    if mask and path.suffix.lower() == ".textswarm":
        raise SettingError(
            "A project holds your whole table, unmasked: save a .csv or an .xlsx to hand over."
        )
