"""The two convex problems for β. A step of either takes time linear in the number of queries.

`leads` and `rivals` are as in `Problems`: `leads @ β` is how far the true class is ahead.
"""

import numpy as np
from scipy.linalg import cho_factor, cho_solve

_MAX_STEPS = 200
_ROWS_IN_CACHE = 1024


def solve_softmax(
    leads: np.ndarray, rivals: np.ndarray, c: float, start: np.ndarray | None = None
) -> np.ndarray:
    """Maximise the log-likelihood less `c‖β‖²` (eq. 9), by damped Newton steps."""
    flat = leads.reshape(-1, leads.shape[2])

    def evaluate(beta: np.ndarray) -> tuple[float, np.ndarray]:
        behind = np.where(rivals, -(flat @ beta).reshape(rivals.shape), -np.inf)
        top = behind.max(axis=1, keepdims=True, initial=0)
        odds = np.exp(behind - top)
        total = odds.sum(axis=1, keepdims=True) + np.exp(-top)
        return float((np.log(total) + top).sum() + c * beta @ beta), odds / total

    beta = np.zeros(flat.shape[1]) if start is None else start
    loss, chances = evaluate(beta)
    for _ in range(_MAX_STEPS):
        means = np.matmul(chances[:, None], leads)[:, 0]
        gradient = 2 * c * beta - means.sum(axis=0)
        hessian = _scatter(flat, chances) - means.T @ means + 2 * c * np.eye(len(beta))
        step = -np.linalg.solve(hessian, gradient)
        gain = -gradient @ step
        if gain < 1e-7 * max(loss, 1):
            return beta + step
        length = 1.0
        while (trial := evaluate(beta + length * step))[0] > loss - 1e-4 * length * gain:
            length /= 2
        beta, (loss, chances) = beta + length * step, trial
    raise ArithmeticError(f"the softmax learner did not converge with C = {c}")


def solve_hinge(leads: np.ndarray, rivals: np.ndarray, c: float) -> np.ndarray:
    """Minimise `½‖β‖² + c Σ ξ` (section 5), by Mehrotra's interior-point method.

    Each query has a constraint for each class, `lead + ξ − margin = slack ≥ 0`, with multiplier
    α. The true class has no lead and no margin, so its constraint is `ξ ≥ 0`.
    """
    flat = leads.reshape(-1, leads.shape[2])
    beta = np.zeros(flat.shape[1])
    slack = 2.0 - rivals
    alpha = np.full(rivals.shape, c / rivals.shape[1])
    for _ in range(_MAX_STEPS):
        expansion = alpha.ravel() @ flat
        losses = (rivals - (flat @ beta).reshape(rivals.shape)).max(axis=1)
        primal = beta @ beta / 2 + c * losses.sum()
        dual = alpha[rivals].sum() - expansion @ expansion / 2
        if primal - dual < 1e-6 * max(primal, 1e-6):
            return beta
        newton = _HingeNewton(leads, alpha, slack, expansion - beta)
        gaps = alpha * slack
        _, d_alpha, d_slack = newton.step(-gaps)
        length = min(1.0, _room(alpha, d_alpha), _room(slack, d_slack))
        reached = ((alpha + length * d_alpha) * (slack + length * d_slack)).mean()
        target = reached**3 / gaps.mean() ** 2
        d_beta, d_alpha, d_slack = newton.step(target - gaps - d_alpha * d_slack)
        length = min(1.0, 0.99 * _room(alpha, d_alpha), 0.99 * _room(slack, d_slack))
        beta = beta + length * d_beta
        alpha, slack = alpha + length * d_alpha, slack + length * d_slack
    raise ArithmeticError(f"the hinge learner did not converge with C = {c}")


class _HingeNewton:
    """The linearised optimality conditions, with ξ, α and the slacks eliminated."""

    def __init__(
        self, leads: np.ndarray, alpha: np.ndarray, slack: np.ndarray, residual: np.ndarray
    ) -> None:
        self.slack, self.residual, self.weights = slack, residual, alpha / slack
        self.totals = self.weights.sum(axis=1, keepdims=True)
        means = np.matmul((self.weights / self.totals)[:, None], leads)
        self.centred = (leads - means).reshape(-1, len(residual))
        self.factor = cho_factor(_scatter(self.centred, self.weights) + np.eye(len(residual)))

    def step(self, change: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The steps in β, α and the slacks that change each `α · slack` by so much."""
        pull = change / self.slack
        d_beta = cho_solve(self.factor, self.residual + pull.ravel() @ self.centred)
        d_slack = (self.centred @ d_beta).reshape(pull.shape)
        d_slack += pull.sum(axis=1, keepdims=True) / self.totals
        return d_beta, pull - self.weights * d_slack, d_slack


def _scatter(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weighted sum of each row's outer product with itself."""
    total, roots = np.zeros((rows.shape[1], rows.shape[1])), np.sqrt(weights).reshape(-1, 1)
    for start in range(0, len(rows), _ROWS_IN_CACHE):
        weighted = rows[start : start + _ROWS_IN_CACHE] * roots[start : start + _ROWS_IN_CACHE]
        total += weighted.T @ weighted
    return total


def _room(values: np.ndarray, step: np.ndarray) -> float:
    """How far along the step the positive values stay positive."""
    return 1 / max(float((-step / values).max()), 1e-12)
