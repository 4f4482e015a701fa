"""One-against-all squared hinge with soft labels, solved for a kernel or for its products.

A document with label probability p pays `p·(1 − f)₊² + (1 − p)·f₊²` over its noise. Between 0 and
1 that is ridge regression, which is all that a few examples reach. With many classes it is far
better, because it lets a class's clear non-members score as low as they like.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import autograd.numpy as anp
import numpy as np
from autograd.extend import defvjp_argnums, primitive
from autograd.tracer import getval

from fewlabel.transfer.gradients import held, invert

Operator = Callable[[np.ndarray], np.ndarray]
Loss = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]  # scores to residuals and curvatures

_TOLERANCE = 0.015
_TRIED_CLASSES = 5
_TRACE = 0.005
_LEAST_SINGLE_NOISE = 0.02


@dataclass(frozen=True)
class Fit:
    duals: np.ndarray  # documents × classes
    scores: np.ndarray
    labels: np.ndarray
    variance: np.ndarray  # of each document's scores, given all the other documents
    # The same for some rows, given only each other. It is told which are members of the class.
    variance_among: Callable[[np.ndarray, np.ndarray], np.ndarray]

    @cached_property
    def left_out(self) -> np.ndarray:
        """Each document's scores, had it been left out of the fit.

        A class is fitted only to the documents inside its margin. The fewer those are, the less
        they say about each other. How much less is measured on a few classes.
        """
        scores, duals, members = getval(self.scores), getval(self.duals), self.labels > 0.5
        inside = np.where(members, scores < 1, scores > 0)
        thinning = -np.log(inside.mean(axis=0).clip(min=1 / len(inside)))
        order = np.lexsort([np.abs(duals).sum(axis=0), thinning])[np.sum(thinning == 0) :]
        tried = order[len(order) // (2 * _TRIED_CLASSES) :: len(order) // _TRIED_CLASSES + 1]
        excess, expected = np.zeros((2, 2))  # for others and for members
        for column in tried:
            rows = np.flatnonzero(inside[:, column])
            if len(rows):
                kinds, weights = members[rows, column], np.abs(duals[rows, column])
                more = self.variance_among(rows, kinds) - self.variance[rows]
                excess += np.bincount(kinds, weights * more, 2)
                expected += np.bincount(kinds, weights * self.variance[rows], 2) * thinning[column]
        growth = (1 + np.outer(excess.clip(min=0) / (expected + 1e-12), thinning)).astype(
            scores.dtype
        )
        variances = np.where(members, growth[1], growth[0])
        variances *= self.variance[:, None]
        return self.scores - held(variances) * self.duals


def fit_kernel(kernel: np.ndarray, noise: np.ndarray, labels: np.ndarray) -> Fit:
    noisy, known_noise = getval(kernel).astype(float), getval(noise)
    np.fill_diagonal(noisy, noisy.diagonal() + known_noise)
    inverse = invert(noisy)
    # Single precision has too few digits for a fit that is all but exact.
    if known_noise.min() < _LEAST_SINGLE_NOISE:
        kernel = kernel.astype(np.float64)

    def variance_among(rows: np.ndarray, _: np.ndarray) -> np.ndarray:
        return 1 / invert(noisy[rows][:, rows]).diagonal() - known_noise[rows]

    # A trace of the noise goes into the kernel, or duals that change no score could run away.
    firm = kernel + anp.diag((_TRACE * noise).astype(kernel.dtype))
    duals = _hinge_duals(firm, (1 - _TRACE) * noise, labels, inverse.astype(kernel.dtype))
    variance = held(1 / inverse.diagonal() - noise)
    return Fit(duals, kernel @ duals, getval(labels), variance, variance_among)


def hinge(labels: np.ndarray) -> Loss:
    others = 1 - labels

    def loss(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        pull, curvature = labels * (scores < 1), others * (scores > 0)
        curvature += pull
        pull -= curvature * scores
        return pull, curvature

    return loss


def minimise(
    kernel_times: Operator,
    precondition: Operator,
    noise: np.ndarray,
    loss: Loss,
    start: np.ndarray,
    most_steps: int = 30,
) -> tuple[np.ndarray, np.ndarray]:
    """Duals and scores by conjugate gradients, every column on its own, from the duals `start`.

    `precondition` stands for the inverse of kernel plus noise.
    """
    noise = noise.astype(start.dtype)[:, None]
    duals, (scores, direction, image, last_image) = (
        start.copy(),
        np.zeros((4, *start.shape), start.dtype),
    )
    residual, curvature = loss(scores)
    goal, progress = _TOLERANCE**2 * _dots(residual, residual), np.ones(1, start.dtype)
    if start.any():
        scores = kernel_times(duals)
        residual, curvature = loss(scores)
        residual -= noise * duals
    for _ in range(most_steps):
        steepest = precondition(residual)
        steepest_image = kernel_times(steepest)
        slope = residual / noise
        progress, previous = _dots(slope, steepest_image), progress
        keep = np.maximum(progress - _dots(slope, last_image), 0) / (np.abs(previous) + 1e-20)
        direction *= keep
        direction += steepest
        image *= keep
        image += steepest_image
        last_image = steepest_image
        curvature /= noise
        curvature *= image
        curvature += direction
        step = _dots(slope, image) / (np.abs(_dots(curvature, image)) + 1e-20)
        duals += step * direction
        scores += step * image
        residual, curvature = loss(scores)
        residual -= noise * duals
        if (_dots(residual, residual) <= goal).all():
            break
    return duals, scores


@primitive
def _hinge_duals(
    kernel: np.ndarray, noise: np.ndarray, labels: np.ndarray, inverse: np.ndarray
) -> np.ndarray:
    labels = labels.astype(kernel.dtype)
    return minimise(kernel.dot, inverse.dot, noise, hinge(labels), np.zeros_like(labels))[0]


def _gradients(wanted: tuple[int, ...], duals: np.ndarray, given: tuple, _: dict) -> Callable:
    """By the implicit function theorem, at the cost of one more solve."""
    kernel, noise, labels, inverse = given
    scores = kernel @ duals
    curvature = hinge(labels.astype(kernel.dtype))(scores)[1]

    def gradients(outer: np.ndarray) -> tuple[np.ndarray, ...]:
        outer = outer.astype(kernel.dtype)

        def loss(at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            return curvature * (outer - at), curvature.copy()

        back, image = minimise(kernel.dot, inverse.dot, noise, loss, np.zeros_like(outer))
        through = (outer - image) / noise[:, None]
        each = (
            -back @ duals.T,
            -(through * duals).sum(axis=1),
            through * (np.maximum(1 - scores, 0) + np.maximum(scores, 0)),
        )
        return tuple(each[place] for place in wanted)

    return gradients


def _dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", first, second)


defvjp_argnums(_hinge_duals, _gradients)
