"""Counts from a random sample: prediction-powered inference (Angelopoulos et al. 2023)."""

import numpy as np

from fewlabel.transfer.counts import Counts, whole_bounds

_Z = 1.96
# A sample can miss a classifier's rare errors, so we count as if it had shown two more.
_UNSEEN_ERRORS = 2


def trust(members: np.ndarray, predicted: np.ndarray) -> float:
    """The weight of the predictions that leaves the least variance: 0 if they are useless."""
    centred = predicted - predicted.mean(axis=0)
    return float(np.clip((centred * members).sum() / ((centred**2).sum() + 1e-9), 0, 1))


def count_unlabelled(
    members: np.ndarray, predicted: np.ndarray, predicted_sum: np.ndarray, rows: int, weight: float
) -> Counts:
    """Each class's count among the `rows` that the sample left, with Wilson's interval.

    `members` is the sample × classes, 0 or 1, and `predicted` its probabilities from models that
    did not learn from those rows. `predicted_sum` adds up the same models' for the other rows.
    """
    size = len(members)
    if not size or not rows:
        return whole_bounds(predicted_sum, 0 * predicted_sum, 0 * predicted_sum + rows, rows)
    errors = members - weight * predicted
    share = (errors.mean(axis=0) + weight * predicted_sum / rows).clip(0, 1)
    # As sure as so many labels alone would make us.
    gain = (size * members.var(axis=0) + _UNSEEN_ERRORS) / (
        size * errors.var(axis=0) + _UNSEEN_ERRORS
    )
    pull = _Z**2 * (1 / size + 1 / rows) / gain
    centre = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    if (members.sum(axis=1) == 1).all():
        share = share / share.sum()
    low, high = np.minimum(centre - reach, share), np.maximum(centre + reach, share)
    return whole_bounds(rows * share, rows * low, rows * high, rows)
