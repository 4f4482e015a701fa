"""The confidence at which as many rows as possible are answered and are right often enough."""

from typing import NamedTuple

import numpy as np

DECIMALS = 4
_STEPS = 10**DECIMALS


class Threshold(NamedTuple):
    confidence: float  # answer where `confidence.round(DECIMALS)` is this or more; may be infinite
    rows: int
    precision: float  # the expected share of those rows that are right; NaN if there are none


class ConfidenceTally:
    """How many rows have each confidence, gathered chunk by chunk in fixed memory."""

    def __init__(self) -> None:
        self._rows = np.zeros(_STEPS + 1, np.int64)

    def add(self, confidence: np.ndarray) -> None:
        steps = np.rint(confidence.round(DECIMALS) * _STEPS).astype(np.intp)
        self._rows += np.bincount(steps, minlength=len(self._rows))

    def threshold(self, precision: float) -> Threshold:
        """The lowest confidence such that the rows at or above it have a mean of `precision`.

        Rows of equal confidence are answered together or not at all.
        """
        steps = np.flatnonzero(self._rows)[::-1]
        rows = np.cumsum(self._rows[steps])
        means = np.cumsum(self._rows[steps] * steps) / (rows * _STEPS)
        last = np.count_nonzero(means >= precision) - 1
        if last < 0:
            return Threshold(np.inf, 0, np.nan)
        return Threshold(int(steps[last]) / _STEPS, int(rows[last]), float(means[last]))
