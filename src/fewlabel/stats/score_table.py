"""Check a table of scores: a row for each data set, a column for each method."""

from typing import Any

import numpy as np
import pandas as pd

from fewlabel.errors import InputError
from fewlabel.stats.descriptors import descriptors
from fewlabel.stats.summaries import summary_columns, summary_names, summary_rows

MAX_METHODS = 500
# Round-off, as a share of a score: in double precision, and in single.
_DOUBLE, _SINGLE = 1e-12, 4e-7


def as_frame(scores: Any) -> pd.DataFrame:
    """A first column that holds no number names the data sets."""
    if hasattr(scores, "get_columns"):  # Polars
        scores = scores.to_dict(as_series=False)
    table = pd.DataFrame(scores)
    if len(table) and table.shape[1] and _is_names(table.iloc[:, 0]):
        table = table.iloc[:, 1:].set_axis(pd.Index(table.iloc[:, 0]))
    return table


def non_scores(table: pd.DataFrame) -> tuple[list[Any], list[Any]]:
    """The names of the rows that are no data set, and of the columns that are no method."""
    if table.empty or table.columns.has_duplicates or table.shape[1] > MAX_METHODS:
        return [], []
    named = summary_names(table.index)
    numbers = _numbers(table.drop(index=named))
    columns = descriptors(numbers)
    columns += summary_columns(numbers.drop(columns=columns))
    numbers = numbers.drop(columns=columns)
    rows = summary_rows(numbers)
    if numbers.index.is_unique:
        rows += descriptors(numbers.drop(index=rows).T)
    return named + rows, columns


def checked_scores(table: pd.DataFrame) -> pd.DataFrame:
    """The scores as finite floats, equal where they differ only by round-off."""
    if not 2 <= table.shape[1] <= MAX_METHODS:
        raise InputError(
            f"a comparison takes 2 to {MAX_METHODS} methods, a column each; found {table.shape[1]}"
        )
    if not len(table):
        raise InputError("the table has no scores; give a row for each data set")
    if table.columns.has_duplicates:
        name = table.columns[table.columns.duplicated()][0]
        raise InputError(f"two columns are named {str(name)!r}; give each method its own name")

    numbers = _numbers(table).to_numpy()
    for row, column in np.argwhere(~np.isfinite(numbers))[:1]:
        given = table.iloc[row, column]
        cell = f"method {str(table.columns[column])!r} on data set {str(table.index[row])!r}"
        if pd.isna(given) or not str(given).strip():
            raise InputError(f"the score of {cell} is missing; fill it in or drop that data set")
        raise InputError(f"the score of {cell} is {str(given)!r}; it must be a finite number")
    return pd.DataFrame(_without_round_off(numbers), table.index, table.columns)


def _numbers(table: pd.DataFrame) -> pd.DataFrame:
    cells = table.apply(pd.to_numeric, errors="coerce").to_numpy(float, na_value=np.nan)
    return pd.DataFrame(cells, table.index, table.columns)


def _without_round_off(numbers: np.ndarray) -> np.ndarray:
    order = numbers.argsort(axis=1)
    rising = np.take_along_axis(numbers, order, axis=1)
    # A fraction that fills a single-precision number exactly was computed as one.
    with np.errstate(over="ignore"):
        is_single = np.isclose(rising, rising.astype(np.float32), 1e-14, 0) & (rising % 2**-12 != 0)
    noise = np.abs(rising) * np.where(is_single, _SINGLE, _DOUBLE)
    noise += 1e-15 * min(1, np.abs(numbers).max())  # what is left of 0.1 + 0.2 − 0.3
    tied = np.diff(rising) <= np.maximum(noise[:, :-1], noise[:, 1:])
    for place, rows in enumerate(tied.T):
        rising[rows, place + 1] = rising[rows, place]
    return np.take_along_axis(rising, order.argsort(axis=1), axis=1)


def _is_names(column: pd.Series) -> bool:
    is_text = all(isinstance(cell, str) and cell.strip() for cell in column)
    return is_text and bool(pd.to_numeric(column, errors="coerce").isna().all())
