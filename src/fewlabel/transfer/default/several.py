"""Several labels a text: each label's one-against-all score becomes log odds of its own."""

import autograd.numpy as anp
import numpy as np

from fewlabel.transfer.default.margin import Fit
from fewlabel.transfer.default.parameters import Parameters
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.gradients import held, sigmoid

_LOWEST_THRESHOLD = 0.1
_PRIOR_ROWS = 2  # of no label, so that few rows give a steady mean and spread


def label_odds(
    g: Parameters, statistics: Statistics, fit: Fit, pile_scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray, float]:
    """Each label's slope and offset from its score to log odds, and the threshold for all."""
    n, sizes = statistics.n_examples, statistics.examples_of
    members = statistics.members[:n]
    left_out = fit.left_out[:n]
    unseen = anp.concatenate([left_out, pile_scores])
    usual = (anp.sum(unseen, axis=0) + _PRIOR_ROWS / statistics.n_classes) / (
        len(unseen) + _PRIOR_ROWS
    )
    spread = anp.sqrt(
        (anp.sum((unseen - usual) ** 2, axis=0) + 0.01 * _PRIOR_ROWS) / (len(unseen) + _PRIOR_ROWS)
    )
    separation = held(anp.sum(members * (left_out - usual), axis=0) / spread) / (sizes + 2)
    of_label = {
        "rate": np.log((sizes + 0.5) / (n + statistics.n_classes / 2) * 8) / 2,
        "size": np.log1p(sizes).clip(max=4) - 1,
        "no examples": sizes == 0,
        "log spread": anp.log(spread) + 2,
        "separation": np.arcsinh(separation) - 0.5,
        "mean separation": np.arcsinh(separation @ sizes / max(sizes.sum(), 1)) - 0.5,
        "labels a text": np.log((sizes.sum() + 1.5) / (n + 1)),
    }
    log_slope, offset = statistics.decide(g, "label odds", of_label).T
    slopes = anp.exp(log_slope)
    chances = sigmoid(held(slopes * (unseen - usual) + offset))
    return slopes, offset - slopes * usual, _best_threshold(chances)


def _best_threshold(chances: np.ndarray) -> float:
    """Where these probabilities expect the best F1, which is at half that F1."""
    found = np.cumsum(np.sort(chances, axis=None)[::-1])
    halves = found / (np.arange(len(found)) + 1 + chances.sum())
    return float(halves.max(initial=_LOWEST_THRESHOLD))
