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


def learn_g(
    problems: Problems, loss: Loss, cs: Sequence[float], gamma: float | None = None
) -> list[DoNgG]:
    """One g for each value of C: an RBF g, or a linear one if there is no γ.

    C is the paper's: it weighs the penalty for "softmax" and the errors for "hinge".
    The softmax learner starts from its last solution, so falling values of C are fastest.
    """
    mean, scale = standardisation(problems)
    points = (problems.points - mean) / scale
    basis = LinearBasis() if gamma is None else GaussianBasis(points, gamma)
    leads, rivals = replace(problems, points=points).leads(basis.features), problems.rivals
    learned, beta = [], None
    for c in cs:
        if loss == "softmax":
            beta = solve_softmax(leads, rivals, c, start=beta)
        else:
            beta = solve_hinge(leads, rivals, c)
        learned.append(DoNgG(problems.reading, mean, scale, basis.surface(beta)))
    return learned


def standardisation(problems: Problems) -> tuple[np.ndarray, np.ndarray]:
    """The mean and standard deviation of u over the queries' words and all classes."""
    weights = problems.counts.sum(axis=0)
    weights = weights / max(weights.sum(), 1)
    mean = weights @ problems.points
    deviation = np.sqrt(weights @ (problems.points - mean) ** 2)
    return mean, np.where(deviation > 1e-6, deviation, 1.0)
