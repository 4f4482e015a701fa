"""Operations on sparse rows that keep their layout."""

import numpy as np
from scipy.sparse import csr_array

from fewlabel.threads import even_runs, in_threads

_RUN_ENTRIES = 300_000


def multiply(matrix: csr_array, dense: np.ndarray) -> np.ndarray:
    """`matrix @ dense`, on every core when it is large."""
    if matrix.nnz < _RUN_ENTRIES or matrix.format != "csr":
        return matrix @ dense

    def rows(run: slice) -> np.ndarray:
        starts = matrix.indptr[run.start : run.stop + 1]
        entries = slice(starts[0], starts[-1])
        parts = (matrix.data[entries], matrix.indices[entries], starts - starts[0])
        return csr_array(parts, shape=(len(starts) - 1, matrix.shape[1])) @ dense

    return np.concatenate(in_threads(rows, even_runs(np.diff(matrix.indptr), _RUN_ENTRIES)))


def with_values(matrix: csr_array, values: np.ndarray) -> csr_array:
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def scale_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    per_entry = np.repeat(factors.astype(matrix.dtype), np.diff(matrix.indptr))
    return with_values(matrix, matrix.data * per_entry)


def drop_empty_columns(matrix: csr_array) -> tuple[csr_array, np.ndarray]:
    """The matrix over just its used columns, and those columns' numbers."""
    is_used = np.zeros(matrix.shape[1], bool)
    is_used[matrix.indices] = True
    used = np.flatnonzero(is_used)
    places = np.empty(matrix.shape[1], matrix.indices.dtype)
    places[used] = np.arange(len(used))
    parts = (matrix.data, places[matrix.indices], matrix.indptr)
    return csr_array(parts, shape=(matrix.shape[0], len(used))), used


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Dense rows at length 1. A row of zeros stays as it is."""
    return matrix / (np.linalg.norm(matrix, axis=1, keepdims=True) + 1e-8)
