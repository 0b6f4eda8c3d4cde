"""What every grid of figures shares."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from textswarm.core.wording import percent


def with_shares(table: pd.DataFrame, columns: Sequence[str]) -> Any:
    """For `st.dataframe`: `columns` read as shares do everywhere else, and still sort as numbers."""
    return table.style.format(percent, subset=list(columns), na_rep="")
