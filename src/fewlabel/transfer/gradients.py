"""Operations that autograd can differentiate, and the one that it must not."""

import autograd.numpy as anp
import numpy as np
from autograd.extend import defvjp, primitive
from autograd.tracer import getval
from scipy.sparse import csr_array

from fewlabel.text.sparse import multiply, with_values

_value = getval  # the gradient test replays what this gave
_DENSE_SHARE = 0.04  # a column in more of the rows than this is faster as a dense one


def held(values: np.ndarray) -> np.ndarray:
    """Cut the gradient: training takes these values as given.

    It marks discrete choices, such as a text's neighbours, and measurements of a task, which g
    should read and not learn to bend.
    """
    return _value(values)


def log_softmax(scores: np.ndarray) -> np.ndarray:
    scores = scores - getval(scores).max(axis=1, keepdims=True)
    return scores - anp.log(anp.sum(anp.exp(scores), axis=1, keepdims=True))


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return (1 + anp.tanh(scores / 2)) / 2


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
