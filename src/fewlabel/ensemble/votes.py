"""Classifiers' votes, reduced to their distinct patterns."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from fewlabel.errors import InputError

MAX_CLASSIFIERS = 1_000
_FIRST_TABLE = 64  # hash slots to start with; pandas would take one for each value
_SHAPE = "votes must have a row for each classifier and a column for each document"


@dataclass(frozen=True)
class VotePatterns:
    """The distinct columns of a classifiers × documents table, in sorted order."""

    classes: np.ndarray  # the labels that got a vote, sorted
    votes: np.ndarray  # classifiers × patterns, as places in `classes`
    counts: np.ndarray  # the documents that have each pattern
    of_document: np.ndarray  # each document's pattern


def find_patterns(votes: Any) -> VotePatterns:
    """Group documents by their votes. Hashing keeps this linear in the documents."""
    classes, codes = _encode(votes)
    keys, n_keys = np.zeros(codes.shape[1], np.int64), 1
    for row in codes:
        if n_keys * len(classes) >= 2**62:
            keys, seen = pd.factorize(keys, sort=True)
            n_keys = len(seen)
        keys, n_keys = keys * len(classes) + row, n_keys * len(classes)
    of_document, seen = pd.factorize(keys, sort=True, size_hint=_FIRST_TABLE)
    example = np.empty(len(seen), np.intp)
    example[of_document] = np.arange(len(of_document))
    return VotePatterns(classes, codes[:, example], np.bincount(of_document), of_document)


def _encode(votes: Any) -> tuple[np.ndarray, np.ndarray]:
    try:
        table = np.asarray(votes)
    except ValueError:
        raise InputError(f"{_SHAPE}, but its rows differ in length") from None
    if table.ndim != 2 or not 1 <= len(table) <= MAX_CLASSIFIERS:
        raise InputError(
            f"{_SHAPE}, with 1 to {MAX_CLASSIFIERS:,} classifiers; its shape is {table.shape}"
        )
    # Beside strings, NumPy would turn NaN into "nan" and 1 into "1".
    cells = np.asarray(votes, dtype=object) if table.dtype.kind == "U" else table
    codes, classes = pd.factorize(cells.ravel(), sort=True, size_hint=_FIRST_TABLE)
    if codes.min(initial=0) < 0:
        classifier, document = np.unravel_index(codes.argmin(), table.shape)
        raise InputError(f"votes[{classifier}][{document}] is missing; every vote needs a label")
    if len({isinstance(label, str) for label in classes}) > 1:
        raise InputError("the votes mix strings and numbers; give all labels the same type")
    small = np.min_scalar_type(len(classes))
    return classes.astype(table.dtype), codes.astype(small).reshape(table.shape)
