"""MECAC's co-association of two documents: 2^(a−1), or 0 where a = 0."""

from typing import Literal

import numpy as np

Reading = Literal["usual", "slides"]


def coassociation(rows: np.ndarray, columns: np.ndarray, reading: Reading = "usual") -> np.ndarray:
    """The matrix between two sets of documents, each given as classifiers × documents votes."""
    count = agreements(rows, columns, reading)
    return weight_of_agreements(int(count.max(initial=0)))[count]


def agreements(rows: np.ndarray, columns: np.ndarray, reading: Reading) -> np.ndarray:
    """The count a.

    "usual" counts the classifiers that give both documents the same label. "slides" counts the
    pairs of classifiers b < c for which b's label of the row is c's label of the column.
    """
    count = np.zeros((rows.shape[1], columns.shape[1]), np.min_scalar_type(len(rows) ** 2))
    for c, column_votes in enumerate(columns):
        for row_votes in rows[c : c + 1] if reading == "usual" else rows[:c]:
            count += row_votes[:, None] == column_votes
    return count


def weight_of_agreements(most: int) -> np.ndarray:
    """The co-association for each a from 0 to `most`."""
    return np.append(0.0, np.exp2(np.arange(most)))
