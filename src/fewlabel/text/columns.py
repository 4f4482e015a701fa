"""Users' lists, arrays and data-frame columns as texts and labels."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from fewlabel.errors import InputError
from fewlabel.limits import MAX_DOCUMENT_BYTES


def as_texts(texts: Any) -> pl.Series:
    """A string column in which a missing text is an empty one."""
    if isinstance(texts, pl.Series) and texts.dtype == pl.String:
        series = texts
    else:
        cells = as_cells(texts, "texts")
        try:
            series = pl.Series(cells, dtype=pl.String)
        except (TypeError, ValueError):  # NaN, numbers or broken surrogates among the strings
            series = pl.Series([_as_text(cell) for cell in cells], dtype=pl.String)
    series = series.fill_null("").rename("text")
    too_long = (series.str.len_bytes() > MAX_DOCUMENT_BYTES).arg_true()
    if len(too_long):
        raise InputError(
            f"text {too_long[0] + 1} is over the limit of {MAX_DOCUMENT_BYTES:,} bytes: "
            "shorten it or split it"
        )
    return series


def as_cells(column: Any, name: str) -> list[Any]:
    """The values of anything that holds one column."""
    if isinstance(column, list):
        return column
    if isinstance(column, str | bytes | Mapping) or not np.iterable(column):
        raise InputError(f"{name} must be a list or a column, not one {type(column).__name__}")
    if not hasattr(column, "shape"):
        return list(column)
    if column.shape[1:] not in ((), (1,)) or hasattr(column, "toarray"):
        raise InputError(f"{name} must be one column of raw values, not of shape {column.shape}")
    if hasattr(column, "to_list"):
        return list(column.to_list())
    return list(np.asarray(column).ravel().tolist())


def is_missing(cell: Any) -> bool:
    """None, NaN, NaT or pandas' NA: none of the last three equals itself."""
    return cell is None or str(cell == cell) != "True"


def is_blank(texts: pl.Series) -> np.ndarray:
    return (~texts.str.contains(r"[^\s\p{Cc}\p{Cf}]")).to_numpy()


def _as_text(cell: Any) -> str:
    if isinstance(cell, bytes | list | tuple | dict | set | np.ndarray):
        raise InputError(f"each text must be a string, not a {type(cell).__name__}")
    return "" if is_missing(cell) else str(cell).encode(errors="ignore").decode()
