"""Signs of how well a task's examples predict each other, from which g sets its confidence."""

import autograd.numpy as anp
import numpy as np

from fewlabel.transfer.default.margin import Fit
from fewlabel.transfer.default.parameters import TASK_SIGNS, Parameters
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.gradients import held

_SHARPNESSES = np.linspace(-2.5, 1.5, 17)  # log inverse temperatures, about a typical one
_TYPICAL = 2.5
_MOST_EXAMPLES = 1_000


def signs(statistics: Statistics, fit: Fit) -> np.ndarray:
    """The task's statistics, and four more from each example's scores when it is left out."""
    labels, of_task = statistics.labels, np.array([statistics.of_task[n] for n in TASK_SIGNS])
    # A class's only example has nothing to be recognised by.
    rows = np.flatnonzero(statistics.class_sizes[labels] > 1)
    if not len(rows):
        return np.concatenate([of_task, [0, 0, 0, 1]])
    rows = rows[:: -(-len(rows) // _MOST_EXAMPLES)]
    scores = held(fit.scores - fit.variance[:, None] * fit.duals)[rows]
    # Leaving an example out also lowers its class's intercept, which a query never suffers.
    balanced_size = statistics.class_sizes[labels[rows]] * statistics.n_classes
    scores[np.arange(len(rows)), labels[rows]] += 1 / (balanced_size - 1)
    scores -= scores.mean(axis=1, keepdims=True)
    own = scores[np.arange(len(rows)), labels[rows]]
    others = (np.square(scores).sum() - own @ own) / (scores.size - len(rows))
    spread = np.sqrt(others + 1e-5)
    evidence = len(rows) / (len(rows) + 10)
    separation = np.arcsinh(own.mean() / spread) - 1
    found = [separation, np.log(spread) + 2.5, _likeliest_sharpness(scores, own), -1]
    return np.concatenate([of_task, evidence * np.array(found) + [0, 0, 0, 1]])


def balance(g: Parameters, statistics: Statistics, fit: Fit) -> np.ndarray:
    """Offsets that stop a class with few examples from losing to one with many.

    They come from the scores that each class's unseen documents can expect: its examples' scores,
    less what an example owes to its own label.
    """
    sizes = statistics.class_sizes
    has_company = sizes[statistics.labels] > 1
    variance = fit.variance[has_company].mean() if has_company.any() else fit.variance.mean()
    expected = statistics.members.T @ (fit.scores - variance * fit.duals) / sizes[:, None]
    own = anp.diag(expected)
    others = (anp.sum(expected, axis=0) - own) / (len(sizes) - 1)
    weights = statistics.of_task["imbalance"] * statistics.decide(g, "balance")
    return -weights[0] * (own - anp.mean(own)) - weights[1] * (others - anp.mean(others))


def _likeliest_sharpness(scores: np.ndarray, own: np.ndarray) -> float:
    """The posterior mean of the log inverse temperature that fits the left-out scores."""
    top = scores.max(axis=1)
    below = scores - top[:, None]
    fits = [
        (t * (own - top) - np.log(np.exp(t * below).sum(axis=1))).sum()
        for t in np.exp(_TYPICAL + _SHARPNESSES)
    ]
    # Tempered to at most 200 examples' worth, so that the grid still resolves the peak.
    log_posterior = np.array(fits) * min(1, 200 / len(own)) - _SHARPNESSES**2
    weights = np.exp(log_posterior - log_posterior.max())
    return float(weights @ _SHARPNESSES / weights.sum())
