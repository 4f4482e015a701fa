"""Several labels a text: lists, cells that join labels, and a 0/1 column for each class."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import polars as pl

from fewlabel.errors import InputError
from fewlabel.files.cells import NO_VALUE
from fewlabel.files.labels import Classes, class_key, labels_in, trimmed

NONE = "(none)"
_NONE_MARKS = {NONE, "none", "-"}
_SURE_JOINS = re.compile(r"\s*[;；|\r\n]+\s*")
_COMMAS = re.compile(r"\s*[,，、]\s*")  # these and the next are in classes' own names too
_LIST_JOINS = re.compile(f"{_SURE_JOINS.pattern}|{_COMMAS.pattern}")
_ANY_JOINS = re.compile(r"\s*[;；|\r\n,，、/+&]+\s*|\s+and\s+")
_YES = {"1", "true", "yes", "y", "x", "✓", "✔", "checked"}
_NO = {"0", "false", "no", "n", "-", "unchecked"}


def means_none(label: str) -> bool:
    return class_key(label) in _NONE_MARKS


def seeming_joins(labels: Collection[str], known: Collection[str]) -> list[str]:
    """The labels that seem to be several in one, but for the `known` ones."""
    keys = {class_key(label) for label in (*labels, *known)}
    return [
        label
        for label in labels
        if label not in known
        and len(parts := _parts(label, _ANY_JOINS)) > 1
        and (_SURE_JOINS.search(label) or keys.intersection(map(class_key, parts)))
    ]


class SeveralClasses(Classes):
    """Where a cell may name any number of classes. How cells split depends on all of them."""

    several = True

    def __init__(self, table_name: str, column_name: str | None) -> None:
        super().__init__(table_name, column_name)
        self._cells: dict[str, tuple[int, int]] = {}  # each one's count and first row
        self._pieces: set[str] = set()
        self._split: dict[str, list[str]] = {}

    def read(self, cells: pl.Series, numbers: Sequence[int]) -> pl.Series:
        return trimmed(cells).replace(list(NO_VALUE), "")

    def settle(self, known: Iterable[str] = ()) -> None:
        super().settle(known)
        self._split = _split_cells(self._cells, set(map(class_key, self._known)))
        self._spellings, self._first_rows = {}, {}
        for cell, labels in self._split.items():
            for label in labels:
                super()._take(label, *self._cells[cell])
        self._check_number(len(self._spellings))

    def labels(self) -> dict[str, list[str]]:
        names = self.names()
        return {
            cell: list(dict.fromkeys(names[label] for label in labels))
            for cell, labels in self._split.items()
        }

    def are_lists(self) -> bool:
        return any(map(_is_list, self._cells))

    def joiner(self) -> str:
        """What the table's cells have most often between two labels."""
        joins = Counter(
            join[0]
            for cell, labels in self._split.items()
            if len(labels) > 1 and (join := _SURE_JOINS.search(cell) or _COMMAS.search(cell))
        )
        return joins.most_common(1)[0][0] if joins else "; "

    def _take(self, label: str, count: int, first_row: int) -> None:
        if label not in self._cells:
            pieces = (part for each in labels_in(label) for part in _parts(each, _LIST_JOINS))
            self._pieces.update(map(class_key, pieces))
            self._check_number(len(self._pieces) // 2)  # commas may be in names; `settle` is exact
        before, first_row = self._cells.get(label, (0, first_row))
        self._cells[label] = (before + count, first_row)


def _is_list(cell: str) -> bool:
    return labels_in(cell) != [cell]


def _parts(text: str, joins: re.Pattern[str]) -> list[str]:
    return [part for part in joins.split(text) if part]


def _split_cells(cells: Collection[str], known: set[str]) -> dict[str, list[str]]:
    """Commas split where no cell has a surer sign. Other signs do only between two classes."""
    typed = [cell for cell in cells if not _is_list(cell)]
    joins = _SURE_JOINS if any(map(_SURE_JOINS.search, typed)) else _COMMAS
    split = {cell: _split_around(cell, joins, known) for cell in typed}
    labels = {label for each in split.values() for label in each}
    keys = known.union(map(class_key, labels))
    further = {
        label: parts
        for label in labels
        if (parts := _split_around(label, _ANY_JOINS, known))
        and keys.issuperset(map(class_key, parts))
    }
    for cell in typed:
        split[cell] = [part for label in split[cell] for part in further.get(label, [label])]
    return {
        cell: [
            label
            for label in (split[cell] if cell in split else labels_in(cell))
            if class_key(label) in known or not means_none(label)
        ]
        for cell in cells
    }


def _split_around(text: str, joins: re.Pattern[str], known: set[str]) -> list[str]:
    """Split at each join that is not inside a known class's name."""
    found = list(joins.finditer(text))
    starts, ends = [0, *(j.end() for j in found)], [*(j.start() for j in found), len(text)]
    labels, first = [], 0
    while first < len(starts):
        longer = range(min(first + 8, len(found)), first, -1) if known else ()
        last = next((i for i in longer if class_key(text[starts[first] : ends[i]]) in known), first)
        labels.append(text[starts[first] : ends[last]])
        first = last + 1
    return list(filter(None, labels))


def ticked_lists(columns: dict[str, pl.Series], numbers: Sequence[int], table: str) -> pl.Series:
    """For each row, the list of the columns that have a 1, or "" if all of them are empty."""
    ticks: dict[str, pl.Series] = {}
    for name, cells in columns.items():
        cells = trimmed(cells)
        meanings: dict[str, bool | None] = {}
        for cell in cells.unique(maintain_order=True):
            key = class_key(cell)
            if not cell or cell in NO_VALUE:
                meanings[cell] = None
            elif key in _YES | _NO or key == class_key(name):  # as survey tools mark a choice
                meanings[cell] = key not in _NO
            else:
                raise InputError(
                    f"{table}: row {numbers[cells.index_of(cell) or 0]} has {cell[:40]!r} in "
                    f"column {name!r}; with --label repeated, each column holds 1 or 0"
                )
        ticks[str(len(ticks))] = cells.replace_strict(meanings, return_dtype=pl.Boolean)
    names = (
        pl.when(pl.col(place)).then(pl.lit(json.dumps(name)))
        for place, name in zip(ticks, columns, strict=True)
    )
    listed = "[" + pl.concat_str(names, separator=",", ignore_nulls=True).fill_null("") + "]"
    is_labelled = pl.any_horizontal(pl.all().is_not_null())
    return pl.DataFrame(ticks).select(pl.when(is_labelled).then(listed)).to_series().fill_null("")
