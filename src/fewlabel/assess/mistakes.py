"""Which given labels are mistakes, judged by predictions that never saw them."""

import numpy as np

# Wrong examples make a classifier timid, so its probabilities are tried at several powers.
_POWERS = np.geomspace(0.75, 3, 9)
_RATES = np.geomspace(0.005, 0.3, 13)[:, None]
_PRIOR_WRONG, _PRIOR_RIGHT = 2, 18


def mistake_probabilities(probabilities: np.ndarray, given: np.ndarray) -> np.ndarray:
    """For each row, the probability that its given class is not its true one.

    A mistake is taken to be any other class, by chance. The share of mistakes and the power of the
    probabilities are those that explain the given labels best, so a clean table has few suspects.
    """
    rows, others = np.arange(len(given)), probabilities.shape[1] - 1
    floored = np.maximum(probabilities, 1e-9)
    agrees = np.array([(p := floored**power)[rows, given] / p.sum(axis=1) for power in _POWERS])
    wrong = _RATES * (1 - agrees[:, None]) / others  # powers × rates × rows
    either = wrong + (1 - _RATES) * agrees[:, None]
    prior = _PRIOR_WRONG * np.log(_RATES) + _PRIOR_RIGHT * np.log1p(-_RATES)
    fits = np.log(either).sum(axis=2) + prior.T
    best = np.unravel_index(fits.argmax(), fits.shape)
    return wrong[best] / either[best]
