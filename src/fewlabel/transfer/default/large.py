"""The same fit for more documents than a kernel has room for, in linear time."""

from collections.abc import Callable
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from fewlabel.threads import in_threads
from fewlabel.transfer.default.margin import Fit, Operator, hinge, minimise

_LANDMARKS = 256
_CLASSES_AT_ONCE = 40
_PROBES = 2
_MOST_STEPS = 12


def fit_products(kernel_times: Operator, noise: np.ndarray, labels: np.ndarray) -> Fit:
    noise, rng = noise.astype(np.float32), np.random.default_rng(0)
    landmarks = rng.choice(len(noise), _LANDMARKS, replace=False)
    picks = np.zeros((len(noise), _LANDMARKS), np.float32)
    picks[landmarks, np.arange(_LANDMARKS)] = 1
    columns = np.hstack(_by_blocks(kernel_times, picks))
    # A document is inside the margins of a few classes only, so the kernel weighs that less.
    slack = max(1, labels.shape[1] / 3)
    precondition = _preconditioner(columns, landmarks, noise[:, None] * slack)

    def fit(block: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        zeros = np.zeros_like(block)
        return minimise(kernel_times, precondition, noise, hinge(block), zeros, _MOST_STEPS)

    duals, scores = zip(*_by_blocks(fit, labels), strict=True)

    def variances_inside(inside: np.ndarray, members: np.ndarray) -> np.ndarray:
        probed = np.hstack([inside & members, inside & ~members])
        found = _mean_variances(kernel_times, precondition, noise, np.tile(inside, 2), probed)
        return np.where(members, *np.split(found, 2))

    everyone = np.ones((len(noise), _PROBES), bool)
    variance = _mean_variances(kernel_times, precondition, noise, everyone, everyone).mean()
    variances = np.full(len(noise), variance)
    return Fit(np.hstack(duals), np.hstack(scores), labels, variances, variances_inside)


def _by_blocks(work: Callable[[np.ndarray], Any], matrix: np.ndarray) -> list[Any]:
    """Columns are independent, so blocks of them go to threads, in pairs for two cores."""
    pairs = -(-matrix.shape[1] // (2 * _CLASSES_AT_ONCE))
    blocks = np.array_split(matrix, 2 * pairs, axis=1)
    with threadpool_limits(1):
        return in_threads(lambda block: work(np.ascontiguousarray(block, np.float32)), blocks)


def _preconditioner(columns: np.ndarray, landmarks: np.ndarray, noise: np.ndarray) -> Operator:
    """The inverse under the low-rank (Nyström) kernel that the landmarks' columns give."""
    values, vectors = np.linalg.eigh(columns[landmarks].astype(np.float64))
    roots = (noise + 0.5) ** -0.5  # the rest of the kernel counts as noise
    factor = columns @ (vectors / np.sqrt(values.clip(min=0) + 1e-2)).astype(np.float32) * roots
    values, vectors = np.linalg.eigh((factor.T @ factor).astype(np.float64))
    basis = factor @ (vectors / np.sqrt(1 + values.clip(min=0))).astype(np.float32) * roots
    return lambda residual: roots**2 * residual - basis @ (basis.T @ residual)


def _mean_variances(
    kernel_times: Operator,
    precondition: Operator,
    noise: np.ndarray,
    inside: np.ndarray,
    probed: np.ndarray,
) -> np.ndarray:
    """For each column, that of the `probed` documents given those `inside`.

    It shows in how far ridge regression fits random signs, which only a document's own label can.
    """
    signs = np.random.default_rng(0).choice(np.array([-1, 1], np.float32), probed.shape) * probed

    def loss(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return (signs - scores) * inside, inside.astype(np.float32)

    duals, scores = minimise(
        kernel_times, precondition, noise, loss, np.zeros_like(signs), _MOST_STEPS
    )
    return (scores * signs).sum(axis=0) / ((duals * signs).sum(axis=0) + 1e-12)
