"""From label cells to classes. What a cell of several labels means is in several.py."""

import json
import re
from ast import literal_eval
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

import polars as pl

from fewlabel.errors import InputError
from fewlabel.files.cells import NO_VALUE, Column, column_text, is_missing
from fewlabel.files.table import fold
from fewlabel.limits import MAX_CLASSES

_EDGES = r"^[\s\x00\u200b\ufeff]+|[\s\x00\u200b\ufeff]+$"
_WHOLE = re.compile(r"(-?\d+)[.,](?:0|00|0000+)")  # 1.000 may be a thousand
_MAYBE_NO_VALUE = {"na", "n/a", "n.a", "none", "nil", "tbd", "tbc", "todo", "?", "??", "???", "-"}


class SeveralLabelsError(InputError):
    """A list of labels, where each text was to have one."""


def labels_in(cell: str) -> list[str]:
    """The labels that a cell's text stands for: none, one, or those of a list."""
    if cell in NO_VALUE or not cell:
        return []
    if cell[0] + cell[-1] in ("[]", "{}"):
        with suppress(ValueError, RecursionError):
            return _listed(json.loads(cell, parse_float=str))
        if "'" in cell:  # as pandas writes a list into CSV
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return _listed(literal_eval(cell))
    return [cell]


def _listed(value: Any) -> list[str]:
    if isinstance(value, dict) and set(value) <= {"choices"}:  # Label Studio's form
        return _listed(value.get("choices", []))
    if not isinstance(value, list):
        raise ValueError("not a list")
    labels = (str(item).strip() for item in value if item is not None)
    return list(dict.fromkeys(filter(None, labels)))


def trimmed(cells: pl.Series) -> pl.Series:
    return cells.str.replace_all(_EDGES, "")


def class_key(label: str) -> str:
    """Equal for labels that differ in case, spacing, a final full stop or a needless .0."""
    key = fold(label).rstrip(".") or label
    return whole[1] if (whole := _WHOLE.fullmatch(key)) else key


class Classes:
    """Reads a table's label cells, and gathers the classes that they name."""

    several = False

    def __init__(self, table_name: str, column_name: str | None) -> None:
        self._table_name, self._column_name = table_name, column_name
        self._spellings: dict[str, Counter[str]] = {}
        self._first_rows: dict[str, int] = {}
        self._all_integers = True
        self._known: list[str] = []
        self.no_values: Counter[str] = Counter()  # errors and nulls, which are read as blank

    def read(self, cells: pl.Series, numbers: Sequence[int]) -> pl.Series:
        """The label in each cell as it is spelt there, or ""."""
        cells = trimmed(cells)
        changed = {}
        for cell in cells.unique(maintain_order=True):
            labels = labels_in(cell)
            if len(labels) > 1:
                raise SeveralLabelsError(
                    f"{self._table_name}: row {numbers[cells.index_of(cell) or 0]} has "
                    f"{len(labels)} labels in column {self._column_name!r}; give each text one"
                )
            if labels != [cell]:
                changed[cell] = "".join(labels)
        return cells.replace(changed) if changed else cells

    def add(self, labels: pl.Series, stored: Column, numbers: Sequence[int]) -> None:
        """Count the labels that were read from the `stored` cells."""
        texts = column_text(stored).str.strip_chars()
        self.no_values.update(texts.filter(texts.is_in(list(NO_VALUE))))
        rows = (labels != "").arg_true()
        self._all_integers = self._all_integers and all(_is_integer(stored[row]) for row in rows)
        found = labels.rename("label").to_frame().with_row_index().filter(pl.col("label") != "")
        groups = found.group_by("label", maintain_order=True).agg(pl.first("index"), pl.len())
        for label, row, count in groups.iter_rows():
            self._take(label, count, numbers[row])
        self._check_number(len(self._spellings))

    def settle(self, known: Iterable[str] = ()) -> None:
        """End the counting. `known` are a code book's or a model's classes, whose spelling wins."""
        self._known = list(known)

    def labels(self) -> dict[str, list[str]]:
        """From each cell, as `read` gives it, to the names of its classes."""
        return {spelling: [name] for spelling, name in self.names().items()}

    def names(self) -> dict[str, str]:
        """From each spelling to its class's name."""
        known = set(self._known)
        names = {key: self._name(key) for key in self._spellings}
        names.update({class_key(name): name for name in sorted(known)})
        return {
            spelling: spelling if spelling in known else names[key]
            for key, counts in self._spellings.items()
            for spelling in counts
        }

    def merged(self) -> list[list[str]]:
        """The spellings of each class that has several, its name first."""
        return [
            sorted(counts, key=self._name(key).__ne__)
            for key, counts in self._spellings.items()
            if len(counts) > 1
        ]

    def are_integers(self) -> bool:
        """Whether no label is stored as anything but a whole number."""
        return self._all_integers

    def maybe_no_values(self) -> list[str]:
        """The classes that may only mean that there is no label."""
        return [self._name(key) for key in self._spellings if key in _MAYBE_NO_VALUE]

    def lone_rows(self) -> set[int]:
        """The rows whose label no other row has."""
        return {self._first_rows[k] for k, counts in self._spellings.items() if counts.total() == 1}

    def likely_typos(self) -> Iterator[tuple[int, str, str]]:
        """For each rare label that is nearly a more common one: its first row, it and the other."""
        sizes = {key: counts.total() for key, counts in self._spellings.items()}
        known = {class_key(name): name for name in self._known}
        rare = {key: size for key, size in sizes.items() if key not in known}
        sizes |= dict.fromkeys(known, 5 * max(sizes.values(), default=0))
        digits = {key: re.findall(r"\d+", key) for key in sizes}  # "level 1" is not "level 2"
        for key, size in rare.items():
            times = 2 if size == 1 else 5
            others = [
                other
                for other in sizes
                if sizes[other] >= times * size
                and digits[other] == digits[key]
                and abs(len(other) - len(key)) <= 1 + len(other) // 10
            ]
            for other in get_close_matches(key, others, n=1, cutoff=0.75 if len(key) < 9 else 0.85):
                yield self._first_rows[key], self._name(key), known.get(other) or self._name(other)

    def _take(self, label: str, count: int, first_row: int) -> None:
        self._spellings.setdefault(key := class_key(label), Counter())[label] += count
        self._first_rows.setdefault(key, first_row)

    def _check_number(self, n_classes: int) -> None:
        if n_classes > MAX_CLASSES:
            raise InputError(
                f"{self._table_name}: column {self._column_name!r} has more than {MAX_CLASSES:,} "
                "different labels, which is the limit; name the right column with --label"
            )

    def _name(self, key: str) -> str:
        counts = self._spellings[key]
        if self._all_integers:
            return str(int(Decimal(next(iter(counts)))))
        is_whole = key in counts and key.lstrip("-").isdecimal()
        return key if is_whole else counts.most_common(1)[0][0]


def _is_integer(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(_is_integer, value))
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal) or is_missing(value):
        return False
    return -1e15 < value < 1e15 and value == int(value)
