"""Each word's share of a class score."""

import numpy as np
import polars as pl

from fewlabel.text.words import WordCounts
from fewlabel.transfer.interface import View

EVIDENCE_WORDS = 3


def lead(scores: np.ndarray) -> np.ndarray:
    """Each class's lead over the mean of the others: with two classes, the log odds."""
    n_classes = scores.shape[-1]
    return (scores - scores.mean(axis=-1, keepdims=True)) * (n_classes / (n_classes - 1))


def word_shares(counts: WordCounts, views: list[View], classes: np.ndarray) -> np.ndarray:
    """For each entry of `counts.matrix`, what it adds to the lead of its document's class."""
    matrix = counts.matrix
    sizes = np.diff(matrix.indptr)
    entry_classes = np.repeat(classes, sizes)
    shares = np.zeros(matrix.nnz)
    for view in views:
        values = view.values.data * np.repeat(view.scales, sizes)
        shares += values * lead(view.weights)[matrix.indices, entry_classes]
    return shares


def strongest_words(counts: WordCounts, shares: np.ndarray) -> pl.Series:
    """For each document, the few words with the largest positive shares, joined by commas."""
    matrix = counts.matrix
    rows = np.repeat(np.arange(len(counts)), np.diff(matrix.indptr))
    # Rounded, so that equal shares tie in every batch and the first in the alphabet wins.
    left = shares.round(5)
    candidates = pl.concat([counts.words, pl.Series([None], dtype=pl.String)])
    columns = {}
    for rank in range(EVIDENCE_WORDS):
        best = np.zeros(len(counts))
        np.maximum.at(best, rows, left)
        entries = np.flatnonzero((left == best[rows]) & (left > 0))
        entries = entries[np.diff(rows[entries], prepend=-1) > 0]
        chosen = np.full(len(counts), len(counts.words))
        chosen[rows[entries]] = matrix.indices[entries]
        left[entries] = 0
        columns[str(rank)] = candidates.gather(chosen)
    joined = pl.concat_str(pl.all(), separator=", ", ignore_nulls=True)
    return pl.DataFrame(columns).select(evidence=joined).to_series()
