"""Signs of how well a task's examples predict each other, from which g sets its confidence."""

import numpy as np

from fewlabel.transfer.rich.statistics import Statistics

_SHARPNESSES = np.linspace(-2.5, 1.5, 17)  # log inverse temperatures, about a typical one
_TYPICAL = 2.5
_MOST_EXAMPLES = 1_000


def signs(statistics: Statistics, left_out: np.ndarray) -> np.ndarray:
    """The task's statistics, and four more from each example's scores when it is left out."""
    labels = statistics.labels
    # A class's only example has nothing to be recognised by.
    rows = np.flatnonzero(statistics.class_sizes[labels] > 1)
    if not len(rows):
        return np.concatenate([statistics.of_task, [0, 0, 0, 1]])
    rows = rows[:: -(-len(rows) // _MOST_EXAMPLES)]
    scores = left_out[rows] - left_out[rows].mean(axis=1, keepdims=True)
    own = scores[np.arange(len(rows)), labels[rows]]
    others = (np.square(scores).sum() - own @ own) / (scores.size - len(rows))
    spread = np.sqrt(others + 1e-5)
    evidence = len(rows) / (len(rows) + 10)
    separation = np.arcsinh(own.mean() / spread) - 1
    found = [separation, np.log(spread) + 2.5, _likeliest_sharpness(scores, own), -1]
    return np.concatenate([statistics.of_task, evidence * np.array(found) + [0, 0, 0, 1]])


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
