"""Users' labels and weights as numbers."""

from typing import Any

import numpy as np

from fewlabel.errors import InputError
from fewlabel.limits import MAX_CLASSES
from fewlabel.text.columns import as_cells, is_missing


def checked_labels(column: Any, n_texts: int) -> list[Any]:
    labels = as_cells(column, "labels")
    if len(labels) != n_texts:
        raise InputError(f"{n_texts} texts but {len(labels)} labels: give one label for each text")
    for row, label in enumerate(labels, start=1):
        if not isinstance(label, str | int | float | np.generic) and not is_missing(label):
            raise InputError(f"label {row} is a {type(label).__name__}: use strings or integers")
        if is_missing(label) or (isinstance(label, str) and not label.strip()):
            raise InputError(f"label {row} is missing: pass unlabelled texts as `unlabeled`")
    return labels


def number_classes(labels: list[Any]) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each label's place among them."""
    if len({isinstance(label, str) for label in labels}) > 1:
        raise InputError("the labels mix strings and numbers: use one kind")
    classes = sorted(set(labels))
    if any(isinstance(label, float | np.floating) and not label.is_integer() for label in classes):
        raise InputError("the labels are continuous values: use strings or integers")
    if len(classes) < 2:
        found = f"one class, {str(classes[0])!r}" if len(classes) else "no examples"
        raise InputError(f"there is {found}: label examples of at least two classes")
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"{len(classes):,} classes are over the limit of {MAX_CLASSES:,}: "
            "check that these are the labels, or merge classes"
        )
    number_of = {label: number for number, label in enumerate(classes)}
    return np.array(classes), np.array([number_of[label] for label in labels], int)


def checked_weights(column: Any, n_texts: int) -> np.ndarray:
    if column is None:
        return np.ones(n_texts)
    try:
        weights = np.array(as_cells(column, "sample_weight"), float)
    except (TypeError, ValueError):
        weights = np.empty((0, 0))
    if weights.shape != (n_texts,) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError(
            f"sample_weight must be {n_texts} numbers, one for each text, none below 0"
        )
    if n_texts and not weights.any():
        raise InputError("every sample_weight is zero: give some examples a weight")
    return weights
