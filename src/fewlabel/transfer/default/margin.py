"""One-against-all squared hinge with soft labels, solved for a kernel or for its products.

A document with label probability p pays `p·(1 − f)₊² + (1 − p)·f₊²` over its noise. Between 0 and
1 that is ridge regression, which is all that a few examples reach. With many classes it is far
better, because it lets a class's clear non-members score as low as they like.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from autograd.extend import defvjp_argnums, primitive
from autograd.tracer import getval

from fewlabel.transfer.gradients import held, invert

Operator = Callable[[np.ndarray], np.ndarray]
Loss = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]  # scores to residuals and curvatures

_TOLERANCE = 0.015
_TRIED_CLASSES = 5


@dataclass(frozen=True)
class Fit:
    duals: np.ndarray  # documents × classes
    scores: np.ndarray
    labels: np.ndarray
    variance: np.ndarray  # of each document's scores, given all the other documents
    # For documents × some classes that mark who is inside the margin: variances given just those.
    variances_inside: Callable[[np.ndarray, np.ndarray], np.ndarray]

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
        variance, slopes = self.variance[:, None].astype(scores.dtype), np.zeros(2, scores.dtype)
        if len(tried):
            inside, kinds = inside[:, tried], members[:, tried]
            excess = self.variances_inside(inside, kinds) - variance
            for kind in False, True:
                weights = np.abs(duals[:, tried]) * (inside & (kinds == kind))
                expected = (weights * variance * thinning[tried]).sum()
                slopes[int(kind)] = max((weights * excess).sum(), 0) / (expected + 1e-12)
        growth = np.where(members, slopes[1], slopes[0]) * thinning.astype(scores.dtype)
        return self.scores - held(variance * (1 + growth)) * self.duals


def fit_kernel(kernel: np.ndarray, noise: np.ndarray, labels: np.ndarray) -> Fit:
    kernel = kernel if kernel.dtype == np.float64 else kernel.astype(np.float64)
    noisy, known_noise = getval(kernel).copy(), getval(noise)
    np.fill_diagonal(noisy, noisy.diagonal() + known_noise)
    inverse = invert(noisy)

    def variances_inside(inside: np.ndarray, _: np.ndarray) -> np.ndarray:
        found = np.zeros(inside.shape)
        for column, rows in zip(found.T, map(np.flatnonzero, inside.T), strict=True):
            column[rows] = 1 / invert(noisy[rows][:, rows]).diagonal() - known_noise[rows]
        return found

    duals = _hinge_duals(kernel, noise, labels, inverse)
    variance = held(1 / inverse.diagonal() - noise)
    return Fit(duals, kernel @ duals, getval(labels), variance, variances_inside)


def hinge(labels: np.ndarray) -> Loss:
    others = 1 - labels

    def loss(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        pull = labels * (scores < 1)
        curvature = pull + others * (scores > 0)
        return pull - curvature * scores, curvature

    return loss


def minimise(
    kernel_times: Operator,
    precondition: Operator,
    noise: np.ndarray,
    loss: Loss,
    zeros: np.ndarray,
    most_steps: int = 30,
) -> tuple[np.ndarray, np.ndarray]:
    """Duals and scores by conjugate gradients, every column on its own, shaped like `zeros`.

    `precondition` stands for the inverse of kernel plus noise.
    """
    noise = noise.astype(zeros.dtype)[:, None]
    duals, scores, direction, image, last_image = (zeros.copy() for _ in range(5))
    residual, curvature = loss(scores)
    goal, progress = _TOLERANCE**2 * _dots(residual, residual), np.ones(1, zeros.dtype)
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
    return minimise(kernel.dot, inverse.dot, noise, hinge(labels), np.zeros_like(labels))[0]


def _gradients(wanted: tuple[int, ...], duals: np.ndarray, given: tuple, _: dict) -> Callable:
    """By the implicit function theorem, at the cost of one more solve."""
    kernel, noise, labels, inverse = given
    scores = kernel @ duals
    curvature = hinge(labels)(scores)[1]

    def gradients(outer: np.ndarray) -> tuple[np.ndarray, ...]:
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
