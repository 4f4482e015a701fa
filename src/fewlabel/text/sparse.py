"""Operations on sparse rows that keep their layout."""

import numpy as np
from scipy.sparse import csr_array

from fewlabel.threads import even_runs, in_threads

_BLANK = vars(csr_array((1, 1)))
_RUN_ENTRIES = 300_000
_SORT_COST = 100  # of a number, beside that of a slot in a table


def multiply(matrix: csr_array, dense: np.ndarray, through: csr_array | None = None) -> np.ndarray:
    """`matrix @ dense` or `matrix @ through @ dense`, on every core when it is large."""

    def product(rows: csr_array) -> np.ndarray:
        return (rows if through is None else rows @ through) @ dense

    if matrix.nnz < _RUN_ENTRIES or matrix.format != "csr":
        return product(matrix)

    def of_run(run: slice) -> np.ndarray:
        starts = matrix.indptr[run.start : run.stop + 1]
        entries = slice(starts[0], starts[-1])
        parts = (matrix.data[entries], matrix.indices[entries], starts - starts[0])
        return product(from_parts(*parts, matrix.shape[1]))

    return np.concatenate(in_threads(of_run, even_runs(np.diff(matrix.indptr), _RUN_ENTRIES)))


def from_parts(
    values: np.ndarray, columns: np.ndarray, starts: np.ndarray, width: int
) -> csr_array:
    """Made as unpickling makes it, since the constructor's checks cost more than scoring a text."""
    kind = np.int32 if len(values) < 2**31 else np.int64
    matrix = object.__new__(csr_array)
    vars(matrix).update(_BLANK, data=values, _shape=(len(starts) - 1, width))
    matrix.indices, matrix.indptr = (
        columns.astype(kind, copy=False),
        starts.astype(kind, copy=False),
    )
    return matrix


def with_values(matrix: csr_array, values: np.ndarray) -> csr_array:
    return from_parts(values, matrix.indices, matrix.indptr, matrix.shape[1])


def scale_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    per_entry = factors.astype(matrix.dtype).repeat(matrix.indptr[1:] - matrix.indptr[:-1])
    return with_values(matrix, matrix.data * per_entry)


def drop_empty_columns(matrix: csr_array) -> tuple[csr_array, np.ndarray]:
    """The matrix over just its used columns, and those columns' numbers."""
    used, places = renumber(matrix.indices, matrix.shape[1])
    return from_parts(matrix.data, places, matrix.indptr, len(used)), used


def renumber(numbers: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct numbers, sorted, and each number's place among them. All are below `limit`."""
    if len(numbers) * _SORT_COST < limit:
        ordered = np.sort(numbers)
        used = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
        return used.astype(np.intp), used.searchsorted(numbers).astype(numbers.dtype)
    is_used = np.zeros(limit, bool)
    is_used[numbers] = True
    used = np.flatnonzero(is_used)
    places = np.empty(limit, numbers.dtype)
    places[used] = np.arange(len(used))
    return used, places.take(numbers)


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Dense rows at length 1. A row of zeros stays as it is."""
    return matrix / (np.linalg.norm(matrix, axis=1, keepdims=True) + 1e-8)
