"""Signs of how well a task's examples predict each other, from which g sets its confidence."""

import autograd.numpy as anp
import numpy as np

from fewlabel.transfer.default.margin import Fit
from fewlabel.transfer.default.parameters import LEFT_OUT_SIGNS, Parameters
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.gradients import held

_SHARPNESSES = np.linspace(-2.5, 1.5, 17)  # log inverse temperatures, about a typical one
_TYPICAL = 2.5
_MOST_EXAMPLES = 1_000
_USUAL_SCATTER = 0.15  # of the margins by which examples win or lose


def left_out_signs(statistics: Statistics, fit: Fit) -> dict[str, float]:
    """From each example's scores when it is left out. They fade as there are fewer to test."""
    labels, rows = statistics.labels, statistics.testable
    if not len(rows):
        return dict.fromkeys(LEFT_OUT_SIGNS, 0.0) | {"untested": 1}
    rows = rows[:: -(-len(rows) // _MOST_EXAMPLES)]
    scores = held(fit.left_out)[rows] - _head_starts(statistics, fit)
    # Leaving an example out also lowers its class's intercept, which a query never suffers.
    balanced_size = statistics.class_sizes[labels[rows]] * statistics.n_classes
    scores[np.arange(len(rows)), labels[rows]] += 1 / (balanced_size - 1)
    scores -= scores.mean(axis=1, keepdims=True)
    own = scores[np.arange(len(rows)), labels[rows]]
    others = (np.square(scores).sum() - own @ own) / (scores.size - len(rows))
    spread = np.sqrt(others + 1e-5)
    evidence = len(rows) / (len(rows) + 10)
    margins = own - np.where(statistics.members[rows], -np.inf, scores).max(axis=1)
    scatter = np.sqrt((margins.var() * len(rows) + 3 * _USUAL_SCATTER**2) / (len(rows) + 3))
    hits, chance = (margins > 0).sum(), 1 / statistics.n_classes
    return {
        "separation": evidence * (np.arcsinh(own.mean() / spread) - 1),
        "spread": evidence * (np.log(spread) + 2.5),
        "likeliest sharpness": evidence * _likeliest_sharpness(scores, own),
        "untested": 1 - evidence,
        "margin": evidence * np.arcsinh(margins.mean() / scatter),
        "hits": evidence * np.log((hits + 1 + chance) / (len(rows) - hits + 2 - chance)) / 2,
    }


def balance(g: Parameters, statistics: Statistics, fit: Fit) -> np.ndarray:
    """Offsets that stop a class with few examples from losing to one with many.

    They come from the scores that each class's unseen documents can expect: its examples' scores,
    less what an example owes to its own label.
    """
    rows = statistics.testable if len(statistics.testable) else statistics.anchors.any(axis=1)
    expected = statistics.anchors.T @ (fit.scores - fit.variance[rows].mean() * fit.duals)
    own = anp.diag(expected)
    others = (anp.sum(expected, axis=0) - own) / (len(own) - 1)
    weights = statistics.of_task["imbalance"] * statistics.decide(g, "balance")
    # At a total of 1 the sizes say nothing, and past it a class would lose by being large.
    weights = weights / anp.maximum(anp.sum(weights), 1)
    # A class without a word has no documents to expect, and its empty one would ask for all.
    told = ~statistics.is_wordless
    leads = weights[0] * own + weights[1] * others
    return told * (anp.sum(told * leads) / max(told.sum(), 1) - leads)


def _head_starts(statistics: Statistics, fit: Fit) -> np.ndarray:
    """What each class scores on the others' examples. A large one would win by that alone."""
    by_class = statistics.anchors.T @ held(fit.left_out)
    on_others = (by_class.sum(axis=0) - by_class.diagonal()) / (statistics.n_classes - 1)
    return statistics.of_task["imbalance"] * on_others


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
