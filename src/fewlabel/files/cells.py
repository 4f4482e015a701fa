"""A cell's value as text."""

import json
from collections.abc import Sequence
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from typing import Any

import polars as pl

Column = Sequence[Any] | pl.Series


class Absent(Enum):
    """A key that a JSON record does not have, as against one that is null."""

    KEY = None


class Uncalculated(str):
    """A workbook's formula that was saved without its result."""


def is_missing(value: Any) -> bool:
    return value is None or value is Absent.KEY or value != value  # pandas writes gaps as NaN


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        # Half an emoji, as JSON from a cut-off message has, is not valid Unicode.
        return value if value.isascii() else value.encode(errors="backslashreplace").decode()
    if is_missing(value):
        return ""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    if isinstance(value, datetime):
        return value.isoformat(sep=" ")
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, bool | list | dict):
        return cell_text(json_text(value))
    return str(value)


def json_text(value: Any) -> str:
    """Like `json.dumps`, but a Decimal keeps its digits and a date becomes a string."""
    if isinstance(value, dict):
        members = (
            f"{json_text(key)}: {json_text(item)}"
            for key, item in value.items()
            if item is not Absent.KEY
        )
        return "{" + ", ".join(members) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(json_text, value)) + "]"
    return str(value) if isinstance(value, Decimal) else _ENCODER.encode(value)


_ENCODER = json.JSONEncoder(ensure_ascii=False, default=cell_text)


def values(column: Column) -> Sequence[Any]:
    return column.to_list() if isinstance(column, pl.Series) else column


def column_text(column: Column) -> pl.Series:
    """The cells as strings, with "" for an empty one."""
    if isinstance(column, pl.Series) and column.dtype == pl.String:
        return column.fill_null("")
    if isinstance(column, pl.Series) and column.dtype == pl.Datetime("ns"):
        return column.dt.to_string("%F %T%.f").fill_null("")  # Python stops at microseconds
    return pl.Series([cell_text(value) for value in values(column)], dtype=pl.String)
