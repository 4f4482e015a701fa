"""Splits of the examples into those to learn from and those to test."""

from typing import Any, NamedTuple

import numpy as np
import polars as pl

from fewlabel.text.copies import copy_groups

_SEED = 0
# With few examples each one counts, so we hide few at a time. With many, each fit is costly.
_FEW_EXAMPLES, _FOLDS_FOR_FEW, _FOLDS_FOR_MANY = 300, 10, 5


class Fold(NamedTuple):
    train: np.ndarray
    test: np.ndarray


def make_folds(texts: pl.Series, labels: np.ndarray) -> list[Fold]:
    """Stratified folds that test each distinct example once.

    Of a text's near-copies, one for each label is kept. Those are hidden together, or one would
    give the other away. A class with one distinct text cannot be tested, and is never hidden.
    """
    distinct = _distinct(texts, labels).sort("label", maintain_order=True)
    alone = distinct.filter(pl.len().over("label") == 1)
    testable = distinct.filter(~pl.col("copy").is_in(alone["copy"].implode()))
    if testable.is_empty():
        return []
    folds = _dealt(distinct, testable, max(testable["label"].value_counts()["count"]))
    return [fold for fold in folds if len(set(labels[fold.train])) > 1]


def folds_for_several(texts: pl.Series, members: np.ndarray) -> list[Fold]:
    """As `make_folds`, stratified by each text's rarest label. `members` is texts × classes."""
    if not len(texts):
        return []
    distinct = _distinct(texts, np.unique(members, axis=0, return_inverse=True)[1].ravel())
    own = members[distinct["row"].to_numpy()]
    rarest = np.where(own, own.sum(axis=0), np.inf).argmin(axis=1)
    distinct = distinct[np.argsort(rarest, kind="stable")]
    folds = _dealt(distinct, distinct, len(distinct))
    folds = [fold for fold in folds if members[fold.train].any(axis=0).sum() > 1]
    return folds if any(members[fold.test].any() for fold in folds) else []


def _distinct(texts: pl.Series, labels: np.ndarray) -> pl.DataFrame:
    distinct = (
        pl.DataFrame({"text": texts, "label": labels, "copy": copy_groups(texts)})
        .with_row_index("row")
        .sort("copy", "label", "text", "row")  # so that the order of the rows does not matter
        .unique(["copy", "label"], keep="first", maintain_order=True)
    )
    return distinct[np.random.default_rng(_SEED).permutation(len(distinct))]


def _dealt(distinct: pl.DataFrame, testable: pl.DataFrame, most_folds: int) -> list[Fold]:
    """The testable texts go to the folds in turn, each with its copies."""
    n_folds = min(_FOLDS_FOR_FEW if len(testable) <= _FEW_EXAMPLES else _FOLDS_FOR_MANY, most_folds)
    turns = testable["copy"].unique(maintain_order=True)
    fold_of_copy = np.full(distinct["copy"].to_numpy().max() + 1, -1)
    fold_of_copy[turns] = np.arange(len(turns)) % n_folds
    rows, hidden_in = distinct["row"].to_numpy(), fold_of_copy[distinct["copy"]]
    folds = [Fold(rows[hidden_in != i], rows[hidden_in == i]) for i in range(n_folds)]
    return [fold for fold in folds if len(fold.test)]


def random_folds(texts: pl.Series) -> list[Fold]:
    """Folds blind to labels and copies, so that hidden rows are as new as a table's other rows."""
    rows = np.random.default_rng(_SEED).permutation(texts.arg_sort().to_numpy())
    parts = np.array_split(rows, _FOLDS_FOR_MANY)
    return [Fold(np.setdiff1d(rows, part), part) for part in parts if len(part)]


def thinned(fold: Fold, labels: np.ndarray, size: int, seed: int) -> Fold:
    """The fold with at most `size` examples of each class to learn from."""
    rows = np.random.default_rng([_SEED, seed]).permutation(fold.train)
    places = pl.DataFrame({"label": labels[rows]}).select(pl.int_range(pl.len()).over("label"))
    return Fold(rows[places.to_series().to_numpy() < size], fold.test)


def spread(probabilities: np.ndarray, learned: np.ndarray, classes: list[Any]) -> np.ndarray:
    """A fold's probabilities with a column for each of `classes`, learned or not."""
    place = {label: number for number, label in enumerate(classes)}
    columns = np.zeros((len(probabilities), len(classes)), np.float32)
    columns[:, [place[label] for label in learned.tolist()]] = probabilities
    return columns
