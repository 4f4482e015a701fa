"""Users' labels, code books and weights as numbers."""

from collections.abc import Mapping
from itertools import chain, compress
from typing import Any, Literal, NamedTuple

import numpy as np

from fewlabel.errors import InputError
from fewlabel.limits import MAX_CLASSES
from fewlabel.text.columns import as_cells, is_missing

Form = Literal["one", "lists", "matrix"]  # a label for each text, or several in either form
_COLLECTIONS = (list, tuple, set, frozenset, np.ndarray)
UNLABELLED = -1  # scikit-learn's mark


class Labels(NamedTuple):
    classes: np.ndarray
    rows: np.ndarray  # of the texts that are examples
    numbers: np.ndarray  # for each of those its class's place, or a 0 or 1 for each class
    weights: np.ndarray
    unlabelled: np.ndarray  # the rows marked as such
    form: Form


def read_labels(
    given: Any, weights: Any, n_texts: int, listed: list[Any], marked: bool = False
) -> Labels:
    """The classes are those given to a text of some weight, and those `listed` in a code book.

    Among strings -1 marks an unlabelled text. Among numbers it does so if they are `marked`.
    """
    shape: Any = getattr(given, "shape", ())
    is_table = len(shape) == 2 and shape[1] > 1
    cells = _table_rows(given) if is_table else as_cells(given, "labels")
    if len(cells) != n_texts:
        raise InputError(f"{n_texts} texts but {len(cells)} labels: give one label for each text")
    weights = _checked_weights(weights, n_texts)
    kept, unlabelled = weights > 0, np.zeros(n_texts, bool)
    kinds = set(map(type, cells))
    form: Form = "lists" if any(issubclass(kind, _COLLECTIONS) for kind in kinds) else "one"
    if marked and form != "one":
        raise InputError("-1 marks no text among several labels: pass those texts as `unlabeled`")
    if is_table or (form == "lists" and _is_matrix(cells)):
        width = shape[1] if is_table else len(cells[0])
        classes, form = _columns(given, width, listed), "matrix"
        numbers = np.pad(_checked_matrix(cells, width), ((0, 0), (0, len(classes) - width)))[kept]
    elif form == "lists":
        lists = [_checked_list(cell, row) for row, cell in enumerate(cells, start=1)]
        classes = _sorted_classes([*chain(*compress(lists, kept)), *listed])
        numbers = np.zeros((kept.sum(), len(classes)), bool)
        place = {label: number for number, label in enumerate(classes)}
        for row, labels in enumerate(compress(lists, kept)):
            numbers[row, [place[label] for label in labels]] = True
    else:
        _check_labels(cells, kinds)
        if marked or any(issubclass(kind, str) for kind in {*kinds, *map(type, listed)}):
            unlabelled = np.array([cell == UNLABELLED for cell in cells], bool)
            kept &= ~unlabelled
        classes = _sorted_classes([*compress(cells, kept), *listed])
        place = {label: number for number, label in enumerate(classes)}
        numbers = np.array([place[label] for label in compress(cells, kept)], int)
    _check_number(classes)
    rows, others = np.flatnonzero(kept), np.flatnonzero(unlabelled & (weights > 0))
    return Labels(np.array(classes), rows, numbers, weights[kept], others, form)


def read_codebook(codebook: Any) -> dict[Any, str | None]:
    """Each label's description, if it has one."""
    if codebook is None:
        return {}
    is_column = hasattr(codebook, "index") and hasattr(codebook, "items")  # of pandas
    is_described = isinstance(codebook, Mapping) or (is_column and codebook.index.dtype.kind == "O")
    pairs = (
        codebook.items() if is_described else ((c, None) for c in as_cells(codebook, "codebook"))
    )
    described: dict[Any, str | None] = {}
    for label, description in pairs:
        if not isinstance(label, str | int | np.integer) or not str(label).strip():
            raise InputError(f"the code book has the label {label!r}: use strings or integers")
        if isinstance(description, _COLLECTIONS):  # keywords
            description = ", ".join(sorted(map(str, description)))
        name = label.item() if isinstance(label, np.generic) else label
        described[name] = None if is_missing(description) else str(description)
    return described


def _table_rows(table: Any) -> list[Any]:
    return list(table.toarray() if hasattr(table, "toarray") else np.asarray(table))


def _is_matrix(cells: list[Any]) -> bool:
    """Rows of one length that hold only 0 and 1, as scikit-learn reads them."""
    if not all(isinstance(cell, list | tuple | np.ndarray) for cell in cells):
        return False
    is_even = len({len(cell) for cell in cells}) == 1 and len(cells[0]) > 1
    return is_even and all(
        isinstance(v, int | float | np.generic) and v in (0, 1) for v in chain(*cells)
    )


def _columns(table: Any, width: int, listed: list[Any]) -> list[Any]:
    """A data frame's columns name its classes. A code book names an array's, in its order."""
    if hasattr(table, "columns"):
        return _of_one_kind(list(dict.fromkeys([*table.columns, *listed])))
    if listed and len(listed) != width:
        raise InputError(f"the labels have {width} columns but the code book has {len(listed)}")
    return _of_one_kind(listed) or list(range(width))


def _checked_matrix(rows: list[Any], width: int) -> np.ndarray:
    matrix = np.array(rows).reshape(-1, width)
    is_plain = matrix.dtype.kind in "biuf" and np.isin(matrix, (0, 1)).all()
    for number, row in enumerate([] if is_plain else rows, start=1):
        if any(is_missing(value) or value not in (0, 1) for value in set(row)):
            raise InputError(f"row {number} of the labels has more than 0 and 1: use only those")
    return matrix.astype(bool)


def _checked_list(cell: Any, row: int) -> list[Any]:
    if not isinstance(cell, _COLLECTIONS):
        _check_label(cell, row)
        raise InputError(f"label {row} is not a list, as others are: give each text a list")
    labels = cell.tolist() if isinstance(cell, np.ndarray) else list(cell)
    for label in labels:
        _check_label(label, row)
    return labels


def _check_labels(cells: list[Any], kinds: set[type]) -> None:
    if all(issubclass(kind, str | int) for kind in kinds):
        for label in dict.fromkeys(cells):
            if isinstance(label, str) and not label.strip():
                _check_label(label, cells.index(label) + 1)
    else:
        for row, cell in enumerate(cells, start=1):
            _check_label(cell, row)


def _check_label(label: Any, row: int) -> None:
    if not isinstance(label, str | int | float | np.generic) and not (
        not isinstance(label, _COLLECTIONS) and is_missing(label)
    ):
        raise InputError(f"label {row} is a {type(label).__name__}: use strings or integers")
    if is_missing(label) or (isinstance(label, str) and not label.strip()):
        raise InputError(f"label {row} is missing: pass unlabelled texts as `unlabeled`")


def _of_one_kind(labels: list[Any]) -> list[Any]:
    if len({issubclass(kind, str) for kind in set(map(type, labels))}) > 1:
        raise InputError("the labels mix strings and numbers: use one kind")
    return labels


def _sorted_classes(labels: list[Any]) -> list[Any]:
    classes = sorted(set(_of_one_kind(labels)))
    if any(
        isinstance(label, float | np.floating) and not float(label).is_integer()
        for label in classes
    ):
        raise InputError("the labels are continuous values: use strings or integers")
    _check_number(classes)
    return classes


def _check_number(classes: list[Any]) -> None:
    if len(classes) < 2:
        found = f"is one class, {str(classes[0])!r}" if len(classes) else "are no examples"
        raise InputError(f"there {found}: label examples of at least two classes")
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"{len(classes):,} classes are over the limit of {MAX_CLASSES:,}: "
            "check that these are the labels, or merge classes"
        )


def _checked_weights(column: Any, n_texts: int) -> np.ndarray:
    if column is None:
        return np.ones(n_texts)
    try:
        weights = np.array(as_cells(column, "sample_weight"), float)
    except TypeError, ValueError:
        weights = np.empty((0, 0))
    if weights.shape != (n_texts,) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError(f"sample_weight must be {n_texts} numbers, one a text, none below 0")
    if n_texts and not weights.any():
        raise InputError("every sample_weight is zero: give some examples a weight")
    return weights
