"""Users' lists, arrays and data-frame columns as texts and labels."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from itertools import filterfalse
from typing import Any

import numpy as np
import regex

from fewlabel.errors import InputError
from fewlabel.limits import MAX_DOCUMENT_BYTES

_VISIBLE = regex.compile(r"[^\s\p{Cc}\p{Cf}]")
_LONGEST_CHARACTER = 4  # bytes


def as_texts(texts: Any) -> list[str]:
    """Strings, of which a missing one is empty."""
    cells = as_cells(texts, "texts")
    if not _are_sound(cells):
        cells = list(map(_as_text, cells))
    if max(map(len, cells), default=0) * _LONGEST_CHARACTER > MAX_DOCUMENT_BYTES:
        for number, text in enumerate(cells, 1):
            if len(text.encode()) > MAX_DOCUMENT_BYTES:
                raise InputError(
                    f"text {number} is over the limit of {MAX_DOCUMENT_BYTES:,} bytes: "
                    "shorten it or split it"
                )
    return cells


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


def is_blank(texts: Iterable[str]) -> np.ndarray:
    return np.array([not (text[:1].isalnum() or _VISIBLE.search(text)) for text in texts], bool)


def gather(strings: list[str], places: np.ndarray | list[int]) -> list[str]:
    return [strings[place] for place in (places if isinstance(places, list) else places.tolist())]


def blocks(strings: list[str], size: int) -> list[list[str]]:
    """At least one, which is the list itself if that is small enough."""
    if len(strings) <= size:
        return [strings]
    return [strings[start : start + size] for start in range(0, len(strings), size)]


def lengths(items: Sequence[Sized]) -> np.ndarray:
    return np.fromiter(map(len, items), np.intp, len(items))


def _are_sound(cells: list[Any]) -> bool:
    """Whether there are no NaN, numbers or broken surrogates among the strings."""
    try:
        for text in filterfalse(str.isascii, cells):
            text.encode()
    except TypeError, UnicodeError:
        return False
    return True


def _as_text(cell: Any) -> str:
    if isinstance(cell, bytes | list | tuple | dict | set | np.ndarray):
        raise InputError(f"each text must be a string, not a {type(cell).__name__}")
    return "" if is_missing(cell) else str(cell).encode(errors="ignore").decode()
