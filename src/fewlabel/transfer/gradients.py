"""Operations that autograd can differentiate, and the one that it must not."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from math import prod
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.extend import defvjp, defvjp_argnum, primitive
from autograd.numpy.numpy_vjps import unbroadcast_f
from autograd.tracer import getval
from scipy.linalg.lapack import spotrf, spotri
from scipy.sparse import csr_array
from threadpoolctl import ThreadpoolController

from fewlabel.text.sparse import multiply, with_values

Parts = dict[str, np.ndarray]

_value = getval  # the gradient test replays what this gave
_DENSE_SHARE = 0.04  # a column in more of the rows than this is faster as a dense one
_FEW_ROWS = 100
_LEAST_PIVOT = 1e-3  # squared, over the diagonal: below it single precision has too few digits left
_controller = cache(ThreadpoolController)


def held(values: np.ndarray) -> np.ndarray:
    """Cut the gradient: training takes these values as given.

    It marks discrete choices, such as a text's neighbours, and measurements of a task, which g
    should read and not learn to bend.
    """
    return _value(values)


def precision(n_rows: int) -> type:
    """For work on square matrices. Single precision halves its time, unless they are small."""
    return np.float32 if n_rows > _FEW_ROWS else np.float64


def one_blas_thread() -> AbstractContextManager:
    return _controller().limit(limits=1, user_api="blas")


def flatten(parts: Parts) -> tuple[np.ndarray, Callable[[np.ndarray], Parts]]:
    """The parts as one vector, and the way back, whose gradient is cheaper than autograd's."""
    shapes = {name: part.shape for name, part in parts.items()}
    ends = np.cumsum([part.size for part in parts.values()])

    def unflatten(flat: np.ndarray) -> Parts:
        return {
            name: flat[end - prod(shape) : end].reshape(shape)
            for (name, shape), end in zip(shapes.items(), ends.tolist(), strict=True)
        }

    return np.concatenate([part.ravel() for part in parts.values()]), unflatten


def log_softmax(scores: np.ndarray) -> np.ndarray:
    scores = scores - getval(scores).max(axis=1, keepdims=True)
    return scores - anp.log(anp.sum(anp.exp(scores), axis=1, keepdims=True))


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return (1 + anp.tanh(scores / 2)) / 2


@primitive
def product(matrix: csr_array, dense: np.ndarray) -> np.ndarray:
    return multiply(matrix, dense)


@primitive
def side_by_side(*values: Any) -> np.ndarray:
    """Numbers as a row. If some are arrays, of one length, each place in those has a row."""
    table = np.empty((*max(getattr(value, "shape", ()) for value in values), len(values)))
    for place, value in enumerate(values):
        table[..., place] = value
    return table


@primitive
def totals(values: np.ndarray, places: np.ndarray, size: int) -> np.ndarray:
    """The sum of the values at each place."""
    return np.bincount(places, values, size)


@primitive
def row_products(matrix: csr_array, column_weights: np.ndarray) -> np.ndarray:
    """`M diag(w²) Mᵀ`, dense."""
    weighted = with_values(matrix, matrix.data * column_weights[matrix.indices])
    if matrix.shape[0] * _DENSE_SHARE < 2:
        dense = weighted.toarray()
        return dense @ dense.T
    columns = weighted.tocsc()
    common = np.diff(columns.indptr) > _DENSE_SHARE * matrix.shape[0]
    dense, sparse = columns[:, common].toarray(), columns[:, ~common]
    products = (sparse.tocsr() @ sparse.T).toarray()
    products += dense @ dense.T
    return products


@primitive
def invert(matrix: np.ndarray) -> np.ndarray:
    """The inverse of a symmetric, positive definite matrix."""
    if precision(len(matrix)) is np.float32:
        with one_blas_thread():  # SciPy's threads would fight NumPy's for the cores
            factor, failed = spotrf(matrix.astype(np.float32).T, overwrite_a=True)
            if not failed and (factor.diagonal() ** 2 > _LEAST_PIVOT * matrix.diagonal()).all():
                half = spotri(factor, overwrite_c=True)[0]
                np.fill_diagonal(half, half.diagonal() / 2)
                return np.add(half.T, half, order="C").astype(matrix.dtype, copy=False)
    return np.linalg.inv(matrix)


def _inverse_gradient(outer: np.ndarray, inverse: np.ndarray) -> np.ndarray:
    short: np.ndarray = inverse.astype(precision(len(inverse)), copy=False)
    return (-short @ outer.astype(short.dtype) @ short).astype(inverse.dtype, copy=False)


def _row_products_gradient(outer: np.ndarray, matrix: csr_array, weights: np.ndarray) -> np.ndarray:
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    spread = (matrix.T @ outer.astype(matrix.dtype))[matrix.indices, rows]
    return 2 * weights * np.bincount(matrix.indices, matrix.data * spread, len(weights))


defvjp(product, None, lambda _, matrix, dense: lambda g: matrix.T @ g.astype(dense.dtype))
defvjp(row_products, None, lambda _, *given: lambda g: _row_products_gradient(g, *given))
defvjp(invert, lambda inverse, _: lambda g: _inverse_gradient(g, inverse))
defvjp_argnum(
    side_by_side,
    lambda place, _, values, __: unbroadcast_f(values[place], lambda g: g[..., place]),
)
defvjp(totals, lambda _, values, places, size: lambda g: g[places])
