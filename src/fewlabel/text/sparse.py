"""Operations on sparse rows that keep their layout."""

import numpy as np
from scipy.sparse import csr_array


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
