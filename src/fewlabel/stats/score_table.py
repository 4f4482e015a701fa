"""Check a table of scores: a row for each data set, a column for each method."""

from typing import Any

import numpy as np
import pandas as pd

from fewlabel.errors import InputError

MAX_METHODS = 500


def as_score_table(scores: Any) -> pd.DataFrame:
    """The scores as finite floats. A first column that holds no number names the data sets."""
    if hasattr(scores, "get_columns"):  # Polars
        scores = scores.to_dict(as_series=False)
    table = pd.DataFrame(scores)
    if len(table) and table.shape[1] and _is_names(table.iloc[:, 0]):
        table = table.iloc[:, 1:].set_axis(pd.Index(table.iloc[:, 0]))

    if not 2 <= table.shape[1] <= MAX_METHODS:
        raise InputError(
            f"a comparison takes 2 to {MAX_METHODS} methods, a column each; found {table.shape[1]}"
        )
    if not len(table):
        raise InputError("the table has no scores; give a row for each data set")
    if table.columns.has_duplicates:
        name = table.columns[table.columns.duplicated()][0]
        raise InputError(f"two columns are named {str(name)!r}; give each method its own name")

    numbers = table.apply(pd.to_numeric, errors="coerce").to_numpy(float, na_value=np.nan)
    for row, column in np.argwhere(~np.isfinite(numbers))[:1]:
        given = table.iloc[row, column]
        cell = f"method {str(table.columns[column])!r} on data set {str(table.index[row])!r}"
        if pd.isna(given) or not str(given).strip():
            raise InputError(f"the score of {cell} is missing; fill it in or drop that data set")
        raise InputError(f"the score of {cell} is {str(given)!r}; it must be a finite number")
    return pd.DataFrame(numbers, table.index, table.columns)


def _is_names(column: pd.Series) -> bool:
    is_text = all(isinstance(cell, str) and cell.strip() for cell in column)
    return is_text and bool(pd.to_numeric(column, errors="coerce").isna().all())
