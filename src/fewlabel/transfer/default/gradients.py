"""Sparse products that autograd can differentiate."""

import numpy as np
from autograd.extend import defvjp, primitive
from scipy.sparse import csr_array

from fewlabel.text.sparse import multiply, with_values

_DENSE_SHARE = 0.04  # a column in more of the rows than this is faster as a dense one


@primitive
def product(matrix: csr_array, dense: np.ndarray) -> np.ndarray:
    return multiply(matrix, dense)


@primitive
def row_products(matrix: csr_array, column_weights: np.ndarray) -> np.ndarray:
    """`M diag(w²) Mᵀ`, dense."""
    columns = with_values(matrix, matrix.data * column_weights[matrix.indices]).tocsc()
    common = np.diff(columns.indptr) > _DENSE_SHARE * matrix.shape[0]
    dense, sparse = columns[:, common].toarray(), columns[:, ~common]
    return dense @ dense.T + (sparse @ sparse.T).toarray()


@primitive
def invert(matrix: np.ndarray) -> np.ndarray:
    """The inverse of a symmetric matrix. Autograd's own has a gradient that avoids BLAS."""
    return np.linalg.inv(matrix)


def _row_products_gradient(outer: np.ndarray, matrix: csr_array, weights: np.ndarray) -> np.ndarray:
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    spread = (matrix.T @ outer.astype(matrix.dtype))[matrix.indices, rows]
    return 2 * weights * np.bincount(matrix.indices, matrix.data * spread, len(weights))


defvjp(product, None, lambda _, matrix, dense: lambda g: matrix.T @ g.astype(dense.dtype))
defvjp(row_products, None, lambda _, *given: lambda g: _row_products_gradient(g, *given))
defvjp(invert, lambda inverse, _: lambda g: -inverse @ g @ inverse)
