"""Kernel ridge regression with leave-one-out scores, for few documents and for many."""

from collections.abc import Callable
from typing import NamedTuple

import autograd.numpy as anp
import numpy as np

from fewlabel.transfer.rich.gradients import invert

_LANDMARKS = 400
_PROBES = 2
_TOLERANCE = 0.02
_MOST_STEPS = 40


class Ridge(NamedTuple):
    targets: np.ndarray  # documents × classes
    noise: np.ndarray  # for each document: the more, the less closely it is fitted


def solve_directly(kernel: np.ndarray, ridge: Ridge) -> tuple[np.ndarray, np.ndarray]:
    """The dual weights, and each document's scores from a fit without it."""
    inverse = invert(kernel + anp.diag(ridge.noise))
    duals = inverse @ ridge.targets
    return duals, ridge.targets - duals / anp.diag(inverse)[:, None]


def solve_iteratively(
    kernel_times: Callable[[np.ndarray], np.ndarray], ridge: Ridge
) -> tuple[np.ndarray, np.ndarray]:
    """The same by conjugate gradients, in linear time. The left-out scores are estimates."""
    n, n_classes = ridge.targets.shape
    noise = ridge.noise.astype(np.float32)[:, None]
    rng = np.random.default_rng(0)
    precondition = _preconditioner(kernel_times, noise, rng)
    # Solving for random signs estimates the mean of the inverse's diagonal.
    probes = rng.choice(np.float32([-1, 1]), (n, _PROBES))
    residual = np.hstack([ridge.targets, probes], dtype=np.float32)
    goal = _TOLERANCE**2 * _dots(residual, residual)
    duals, direction = np.zeros_like(residual), precondition(residual)
    progress = _dots(residual, direction)
    for _ in range(_MOST_STEPS):
        image = kernel_times(direction)
        image += noise * direction
        step = progress / _dots(direction, image)
        duals += step * direction
        residual -= step * image
        if (_dots(residual, residual) <= goal).all():
            break
        steepest = precondition(residual)
        progress, previous = _dots(residual, steepest), progress
        direction *= progress / previous
        direction += steepest
    diagonal = np.mean(duals[:, n_classes:] * probes * noise) / noise
    return duals[:, :n_classes], ridge.targets - duals[:, :n_classes] / diagonal


def _preconditioner(
    kernel_times: Callable[[np.ndarray], np.ndarray], noise: np.ndarray, rng: np.random.Generator
) -> Callable[[np.ndarray], np.ndarray]:
    """The inverse under a low-rank (Nyström) kernel, with the kernel's rest counted as noise."""
    n = len(noise)
    landmarks = rng.choice(n, min(_LANDMARKS, n), replace=False)
    picks = np.zeros((n, len(landmarks)), np.float32)
    picks[landmarks, np.arange(len(landmarks))] = 1
    columns = kernel_times(picks)
    values, vectors = np.linalg.eigh(columns[landmarks].astype(np.float64))
    factor = columns @ (vectors / np.sqrt(values.clip(min=0) + 1e-2)).astype(np.float32)
    roots = (noise + 0.5) ** -0.5
    factor *= roots
    wide = factor.astype(np.float64)
    values, vectors = np.linalg.eigh(wide.T @ wide)
    basis = (wide @ (vectors / np.sqrt(1 + values))).astype(np.float32) * roots
    return lambda residual: roots**2 * residual - basis @ (basis.T @ residual)


def _dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", first, second) + np.float32(1e-20)
