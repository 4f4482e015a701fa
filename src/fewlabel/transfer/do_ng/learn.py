"""Learn g from solved tasks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from fewlabel.transfer.do_ng.basis import GaussianBasis, LinearBasis
from fewlabel.transfer.do_ng.function import DoNgG
from fewlabel.transfer.do_ng.problems import Problems
from fewlabel.transfer.do_ng.solvers import solve_hinge, solve_softmax

Loss = Literal["softmax", "hinge"]
# The penalty leaves next to no weight on an axis whose spread is this small beside it.
_NEGLIGIBLE = 1e-5


def learn_g(
    problems: Problems,
    loss: Loss,
    cs: Sequence[float],
    gamma: float | None = None,
    standardise: bool = True,
) -> list[DoNgG]:
    """One g for each value of C: an RBF g, or a linear one if there is no γ.

    C is the paper's: it weighs the penalty for "softmax" and the errors for "hinge".
    The softmax learner starts from its last solution, so falling values of C are fastest.
    """
    mean, scale = standardisation(problems) if standardise else (np.zeros(2), np.ones(2))
    points = (problems.points - mean) / scale
    basis = LinearBasis() if gamma is None else GaussianBasis(points, gamma)
    leads, rivals = replace(problems, points=points).leads(basis.features), problems.rivals
    spread, axes, leads = _principal_axes(leads)
    learned, beta = [], np.zeros(len(spread))
    for c in cs:
        penalty = c if loss == "softmax" else 1 / c
        kept = max(int((spread > _NEGLIGIBLE * penalty).sum()), min(2, len(spread)))
        part, start, beta = (
            np.ascontiguousarray(leads[..., :kept]),
            beta[:kept],
            np.zeros_like(beta),
        )
        if loss == "softmax":
            beta[:kept] = solve_softmax(part, rivals, c, start)
        else:
            beta[:kept] = solve_hinge(part, rivals, c)
        surface = basis.surface(axes @ beta)
        learned.append(DoNgG(problems.reading, mean, scale, surface, problems.floors))
    return learned


def standardisation(problems: Problems) -> tuple[np.ndarray, np.ndarray]:
    """The mean and standard deviation of u over the queries' words and all classes."""
    weights = problems.counts.sum(axis=0)
    weights = weights / max(weights.sum(), 1)
    mean = weights @ problems.points
    deviation = np.sqrt(weights @ (problems.points - mean) ** 2)
    return mean, np.where(deviation > 1e-6, deviation, 1.0)


def _principal_axes(leads: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The leads' sums of squares along their principal axes, largest first; the axes; the leads."""
    flat = leads.reshape(-1, leads.shape[2])
    spread, axes = np.linalg.eigh(flat.T @ flat)
    axes = np.ascontiguousarray(axes[:, ::-1])
    return spread[::-1], axes, (flat @ axes).reshape(leads.shape)
