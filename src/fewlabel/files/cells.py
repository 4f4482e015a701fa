"""A cell's value as text."""

import json
import math
from collections.abc import Sequence
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from typing import Any

import polars as pl

Column = Sequence[Any] | pl.Series

# What a spreadsheet program, in the common languages, or a database writes where it has no value.
NO_VALUE = frozenset(
    [
        *["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"],
        *["#ERROR!", "#FIELD!", "#BLOCKED!", "#CONNECT!", "#BUSY!", "#UNKNOWN!", "#GETTING_DATA"],
        *["#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOM?", "#N/D", "#¡VALOR!", "#¡REF!"],
        *["#¿NOMBRE?", "#VALOR!", "#VALORE!", "#RIF!", "#NOME?", "#N/B", "#WAARDE!", "#Н/Д"],
        *["#ЗНАЧ!", *(f"Err:{code}" for code in range(501, 541))],
        *["\\N", "NULL", "null", "(null)", "(NULL)", "[NULL]", "<null>", "<NA>", "NaN", "nan"],
    ]
)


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
    """Like `json.dumps`, but always valid JSON, and a Decimal keeps its digits."""
    if isinstance(value, dict):
        members = (
            f"{json_text(key)}: {json_text(item)}"
            for key, item in value.items()
            if item is not Absent.KEY
        )
        return "{" + ", ".join(members) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(json_text, value)) + "]"
    if isinstance(value, float) and not math.isfinite(value):
        return "null" if math.isnan(value) else f'"{json.dumps(value)}"'
    return str(value) if isinstance(value, Decimal) else _ENCODER.encode(value)


_ENCODER = json.JSONEncoder(ensure_ascii=False, default=cell_text)


def values(column: Column) -> Sequence[Any]:
    return column.to_list() if isinstance(column, pl.Series) else column


def column_text(column: Column) -> pl.Series:
    """The cells as strings, with "" for an empty one."""
    if isinstance(column, pl.Series) and column.dtype == pl.String:
        return column.fill_null("")
    if isinstance(column, pl.Series) and column.dtype.is_numeric():
        return column.cast(pl.String).str.strip_suffix(".0").fill_null("")
    return pl.Series([cell_text(value) for value in values(column)], dtype=pl.String)
