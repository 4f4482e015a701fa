"""The same fit for more documents than a kernel has room for, in linear time."""

from dataclasses import dataclass
from functools import reduce
from itertools import pairwise, starmap
from operator import iadd, matmul
from typing import Any, Self

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from fewlabel.threads import in_threads
from fewlabel.transfer.default.margin import Fit, Operator, hinge, minimise
from fewlabel.transfer.default.space import INTERCEPT, Space
from fewlabel.transfer.gradients import invert, one_blas_thread, row_products
from fewlabel.transfer.scoring import softmax

_CLASSES_AT_ONCE = 80
_DOCUMENTS_A_CLASS = 5  # with fewer, building the kernel costs less than it saves
_SAMPLE_STEP = 8  # a first fit, to every eighth document, is worth six steps of the whole one
_LEAST_SAMPLE_A_CLASS = 8
_LEAST_RANK, _MOST_RANK = 24, 64
_MOST_INVERTED = 400


@dataclass(frozen=True)
class Products:
    """A kernel that need not be built. A view is matrices whose product is the points."""

    views: list[list[Any]]

    @classmethod
    def of(cls, space: Space) -> Self:
        views = [view.factors(space.shares[name] ** 0.5) for name, view in space.views.items()]
        constant = np.full((space.statistics.n_documents, 1), INTERCEPT**0.5, np.float32)
        dense = np.hstack([constant, *(v[0] for v in views if isinstance(v[0], np.ndarray))])
        return cls([[dense], *(v for v in views if not isinstance(v[0], np.ndarray))])

    def __call__(self, duals: np.ndarray) -> np.ndarray:
        """`kernel @ duals`."""
        return reduce(iadd, (_times(factors, duals) for factors in self.views))

    def take(self, rows: np.ndarray | slice) -> Self:
        return type(self)([[first[rows], *others] for first, *others in self.views])

    def built(self) -> np.ndarray:
        (dense,), *sparse = self.views
        points = (reduce(matmul, factors) for factors in sparse)
        parts = (row_products(each, np.ones(each.shape[1], np.float32)) for each in points)
        return sum(parts, dense @ dense.T)


def _times(factors: list[Any], duals: np.ndarray) -> np.ndarray:
    weights = reduce(lambda so_far, factor: factor.T @ so_far, factors, duals)
    return reduce(lambda so_far, factor: factor @ so_far, factors[::-1], weights)


def fit_products(products: Products, noise: np.ndarray, labels: np.ndarray) -> Fit:
    noise = noise.astype(np.float32)
    duals, scores = solve_products(products, noise, labels)

    def variance_among(rows: np.ndarray, members: np.ndarray) -> np.ndarray:
        return _variances(products.take(rows), noise[rows], members)

    variance = _variances(products, noise, np.zeros(len(noise), bool))
    return Fit(duals, scores, labels, variance, variance_among)


def solve_products(
    products: Products, noise: np.ndarray, labels: np.ndarray, start: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Duals and scores. `start` is duals that are near those sought."""
    noise, (n, n_classes) = noise.astype(np.float32), labels.shape
    # A document is inside the margins of a few classes only, so the kernel weighs that less.
    slack = max(1, n_classes / 3)
    if start is None:
        start = np.zeros(labels.shape, np.float32)
        if n > _SAMPLE_STEP * _LEAST_SAMPLE_A_CLASS * max(n_classes, 30):
            rows = np.sort(labels.argmax(axis=1).argsort(kind="stable")[::_SAMPLE_STEP])
            start[rows] = solve_products(products.take(rows), noise[rows], labels[rows])[0]
    if start.any():
        slack *= np.clip(n_classes / 15, 1, 10, dtype=np.float32)
    times = products.built().dot if n < _DOCUMENTS_A_CLASS * n_classes else products
    rank = np.clip(3_000 // n_classes, _LEAST_RANK, _MOST_RANK)
    precondition = _preconditioner(times, noise * slack, rank)
    # The last steps change few answers, so they are taken only where they cost little.
    steps = int(np.clip(8 * (2e6 / labels.size) ** 0.25, 6, 20))

    def solve(columns: slice) -> tuple[np.ndarray, np.ndarray]:
        block, first = (m[:, columns].astype(np.float32, order="C") for m in (labels, start))
        return minimise(times, precondition, noise, hinge(block), first, steps)

    # Classes are independent, so blocks of them go to threads, in pairs for two cores.
    ends = np.linspace(0, n_classes, 1 + 2 * -(-n_classes // (2 * _CLASSES_AT_ONCE)), dtype=int)
    blocks = list(starmap(slice, pairwise(ends)))
    with one_blas_thread():
        duals, scores = zip(*in_threads(solve, blocks), strict=True)
    return np.hstack(duals), np.hstack(scores)


def refine_softmax(
    products: Products, noise: np.ndarray, labels: np.ndarray, start: np.ndarray, steps: int
) -> np.ndarray:
    """Some steps towards the duals of softmax regression, with all classes as one column."""
    mass, n_classes = labels.sum(axis=1, keepdims=True), labels.shape[1]

    def flat(operator: Operator) -> Operator:
        return lambda column: operator(column.reshape(labels.shape)).reshape(-1, 1)

    def loss(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        chances = softmax(scores.reshape(labels.shape))
        expected = mass * chances
        return (labels - expected).reshape(-1, 1), (expected * (1 - chances)).reshape(-1, 1)

    precondition = flat(_preconditioner(products, noise * n_classes, _LEAST_RANK))
    given = noise.repeat(n_classes), loss, start.reshape(-1, 1), steps
    return minimise(flat(products), precondition, *given)[0].reshape(labels.shape)


def _preconditioner(times: Operator, noise: np.ndarray, rank: int) -> Operator:
    """The inverse under the low-rank (Nyström) kernel that some documents' columns give."""
    landmarks = np.random.default_rng(0).permutation(len(noise))[:rank]
    picks = np.zeros((len(noise), len(landmarks)), np.float32)
    picks[landmarks, np.arange(len(landmarks))] = 1
    columns = times(picks)
    values, vectors = np.linalg.eigh(columns[landmarks].astype(np.float64))
    roots = (noise[:, None] + 0.5) ** -0.5  # the rest of the kernel counts as noise
    factor = columns @ (vectors / np.sqrt(values.clip(min=0) + 1e-2)).astype(np.float32) * roots
    values, vectors = np.linalg.eigh((factor.T @ factor).astype(np.float64))
    basis = factor @ (vectors / np.sqrt(1 + values.clip(min=0))).astype(np.float32) * roots
    return lambda residual: roots**2 * residual - basis @ (basis.T @ residual)


def _variances(products: Products, noise: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """Of each document's score, given the others. Among many it is the mean of its kind.

    That shows in how far ridge regression fits random signs, which only a document's own label can.
    """
    if len(noise) <= _MOST_INVERTED:
        return 1 / invert(products.built() + np.diag(noise.astype(float))).diagonal() - noise
    random = np.random.default_rng(0).choice(np.array([-1, 1], np.float32), (len(noise), 1))
    values, places = np.unique(kinds, return_inverse=True)
    signs = random * (kinds[:, None] == values)

    def flat(operator: Operator) -> LinearOperator:
        shape = (signs.size, signs.size)
        return LinearOperator(shape, lambda x: operator(x.reshape(signs.shape)), dtype=np.float32)

    noisy = flat(lambda duals: products(duals) + noise[:, None] * duals)
    precondition = flat(_preconditioner(products, noise, _LEAST_RANK))
    duals = cg(noisy, signs.ravel(), rtol=0.15, maxiter=12, M=precondition)[0].reshape(signs.shape)
    missed = duals * signs
    means = (signs**2 - noise[:, None] * missed).sum(axis=0) / (missed.sum(axis=0) + 1e-12)
    return means.clip(min=0)[places]
