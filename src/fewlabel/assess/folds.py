"""Splits of the examples into those to learn from and those to test."""

from typing import NamedTuple

import numpy as np
import polars as pl

_SEED = 0
# With few examples each one counts, so we hide few at a time. With many, each fit is costly.
_FEW_EXAMPLES, _FOLDS_FOR_FEW, _FOLDS_FOR_MANY = 1_000, 10, 5


class Fold(NamedTuple):
    train: np.ndarray
    test: np.ndarray


def plain(texts: pl.Series) -> pl.Series:
    """Without differences of case, spacing or stored accents."""
    lower = texts.str.normalize("NFKC").str.to_lowercase().str.replace_all("[\u200b\ufeff]", "")
    return lower.str.replace_all(r"\s+", " ").str.strip_chars()


def make_folds(texts: pl.Series, labels: np.ndarray) -> list[Fold]:
    """Stratified folds that test each distinct example once.

    Copies of a text are hidden together, or one would give the other's label away. A class with
    one distinct text cannot be tested, and is always learned from.
    """
    examples = (
        pl.DataFrame({"text": plain(texts), "label": labels})
        .with_row_index("row")
        .sort("text", "label", "row")  # so that the order of the rows does not matter
        .with_columns(copy=pl.col("text").rank("dense") - 1)
    )
    distinct = examples.unique(["copy", "label"], keep="first", maintain_order=True)
    shuffled = distinct[np.random.default_rng(_SEED).permutation(len(distinct))]
    distinct = shuffled.sort("label", maintain_order=True)
    alone = distinct.filter(pl.len().over("label") == 1)
    testable = distinct.filter(~pl.col("copy").is_in(alone["copy"].implode()))
    if testable.is_empty():
        return []
    most = _FOLDS_FOR_FEW if len(testable) <= _FEW_EXAMPLES else _FOLDS_FOR_MANY
    n_folds = min(most, max(testable["label"].value_counts()["count"]))
    turns = testable.unique("copy", keep="first", maintain_order=True)
    fold_of_copy = np.full(len(examples), -1)
    fold_of_copy[turns["copy"]] = np.arange(len(turns)) % n_folds
    rows, hidden_in = examples["row"].to_numpy(), fold_of_copy[examples["copy"]]
    tested, tested_in = testable["row"].to_numpy(), fold_of_copy[testable["copy"]]
    folds = [Fold(rows[hidden_in != i], tested[tested_in == i]) for i in range(n_folds)]
    return [f for f in folds if len(f.test) and len(set(labels[f.train])) > 1]


def thinned(fold: Fold, labels: np.ndarray, size: int, seed: int) -> Fold:
    """The fold with at most `size` examples of each class to learn from."""
    rows = np.random.default_rng([_SEED, seed]).permutation(fold.train)
    places = pl.DataFrame({"label": labels[rows]}).select(pl.int_range(pl.len()).over("label"))
    return Fold(rows[places.to_series().to_numpy() < size], fold.test)
