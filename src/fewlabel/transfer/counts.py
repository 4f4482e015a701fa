"""Each class's number of rows, from a classifier's probabilities. Arrays in, arrays out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit

NO_CLASS = "(no class)"
_Z = 1.96
# A class's odds are off for all rows together, by a normal error in their logarithm. Its variance
# has a part that stays and a part that falls with the class's examples.
_LASTING_VARIANCE, _FALLING_VARIANCE = 0.25, 1.0
_STRAY_VARIANCE, _WITHOUT_PILE = 3.5, 2.5  # a model that saw no pile knows less of the strays
# Full steps would also blow up the classifier's own bias, and a few rows prove no shift.
_DAMPING, _PRIOR_ROWS_A_CLASS = 0.5, 2
# Summed as they are, the probabilities give each class a floor from every doubtful row.
_SHARPNESS = 2
# Each row may be a stray, but most tables have none, so only rows that are likely ones count.
_STRAY_SHARPNESS, _STRAY_LOG_ODDS = 4, -1
_MOST_STEPS, _SETTLED = 100, 1e-4
_LOG_ODDS_EDGES = np.arange(-2, 7)


class Counts(NamedTuple):
    """For each class, and last for the rows that fit none. The interval is a 95% one."""

    count: np.ndarray  # type: ignore[assignment]
    low: np.ndarray
    high: np.ndarray


def count_classes(
    probabilities: np.ndarray,
    stray: np.ndarray,
    shares: np.ndarray | None,
    sizes: Sequence[int | None],
    multi_label: bool = False,
) -> Counts:
    """The counts of rows that are all at hand. See `Tally`."""
    tally = Tally(shares, sizes, multi_label)
    tally.add(probabilities, stray, np.zeros(len(stray), int))
    return tally.counts(0)


class Tally:
    """Gathers probabilities chunk by chunk, in memory that does not grow with the rows.

    `shares` are those that the probabilities assume, of each class and last of strays; None says
    that they suit the rows as a whole. `sizes` are the examples of each class, where known.
    """

    def __init__(
        self, shares: np.ndarray | None, sizes: Sequence[int | None], multi_label: bool = False
    ) -> None:
        self._multi_label = multi_label
        examples = np.array([size or 0 for size in sizes])
        variances = _LASTING_VARIANCE + _FALLING_VARIANCE / (examples + 2)
        of_strays = _STRAY_VARIANCE + _WITHOUT_PILE * (shares is None or shares[-1] == 0)
        of_none = variances.max() if multi_label else of_strays
        self._errors = np.sqrt(np.append(variances, of_none))
        # Each of several labels is a choice of its own, between yes and no.
        if multi_label:
            self._choices = [_Choice(2) for _ in self._errors]
        else:
            self._choices = [_Choice(len(self._errors))]
        self._shares = None if shares is None else self._by_choice(np.asarray(shares)[None])

    def add(self, probabilities: np.ndarray, stray: np.ndarray, groups: np.ndarray) -> None:
        """`groups` has a number from 0 for each row."""
        if not self._multi_label:
            probabilities = probabilities * (1 - stray[:, None])
        chances = self._by_choice(np.column_stack([probabilities, stray]))
        for choice, columns in zip(self._choices, chances, strict=True):
            choice.add(columns, groups)

    def counts(self, group: int) -> Counts:
        parts = []
        for number, choice in enumerate(self._choices):
            shares = choice.shares if self._shares is None else self._shares[number][0]
            rows, chances = choice.cells(group)
            if self._multi_label:
                if choice is not self._choices[-1]:
                    chances = _shifted(rows, chances, shares)
                parts.append(_estimate(rows, chances, _sharpened(chances), self._errors[number]))
            else:
                chances, sharp = _of_one_label(rows, chances, shares)
                lost = _lost_to_strays(rows, chances, self._errors[-1])
                parts.append(_estimate(rows, chances, sharp, self._errors, lost))
        return Counts(*(np.array(parts)[:, :, 0].T if self._multi_label else parts[0]))

    def _by_choice(self, chances: np.ndarray) -> list[np.ndarray]:
        if self._multi_label:
            return [np.column_stack([column, 1 - column]) for column in chances.T]
        return [chances]


class _Choice:
    """Sums of probabilities in cells: rows of one group, likeliest answer and rough confidence."""

    def __init__(self, n_answers: int) -> None:
        self._cells_a_group = n_answers * (len(_LOG_ODDS_EDGES) + 1)
        self._keys = np.zeros(0, np.int64)
        self._sums = np.zeros((0, n_answers))
        self.shares = np.ones(n_answers) / n_answers  # over all groups

    def add(self, chances: np.ndarray, groups: np.ndarray) -> None:
        if not len(chances):
            return
        sureness = np.digitize(chances.max(axis=1), expit(_LOG_ODDS_EDGES))
        cells = sureness * chances.shape[1] + chances.argmax(axis=1)
        keys = np.concatenate([self._keys, groups.astype(np.int64) * self._cells_a_group + cells])
        self._keys, places = np.unique(keys, return_inverse=True)
        members = csr_array((np.ones(len(keys)), (places, np.arange(len(keys)))))
        self._sums = members @ np.vstack([self._sums, chances])
        self.shares = self._sums.sum(axis=0) / self._sums.sum()

    def cells(self, group: int) -> tuple[np.ndarray, np.ndarray]:
        """The number of rows in each of the group's cells, and their mean probabilities."""
        ends = np.searchsorted(self._keys, np.array([group, group + 1]) * self._cells_a_group)
        sums = self._sums[slice(*ends)]
        return sums.sum(axis=1).round(), sums / sums.sum(axis=1, keepdims=True)


def _of_one_label(rows: np.ndarray, chances: np.ndarray, shares: np.ndarray) -> list[np.ndarray]:
    """The probabilities under these rows' own shares, plain and sharpened."""
    among, stray = chances[:, :-1] + 1e-15, chances[:, -1:].clip(0, 1)
    fits = among.sum(axis=1, keepdims=True)
    # Strays have no examples, so the share assumed of them is too loose to correct from.
    among = _shifted(rows * fits[:, 0], among / fits, shares[:-1])
    likely = expit(_STRAY_SHARPNESS * logit(stray) + _STRAY_LOG_ODDS)
    return [np.hstack([p * (1 - s), s]) for p, s in ((among, stray), (_sharpened(among), likely))]


def _lost_to_strays(rows: np.ndarray, chances: np.ndarray, error: float) -> np.ndarray:
    """How many rows each class would lose if strays were as many as they may be."""
    stray = chances[:, -1].clip(1e-9, 1 - 1e-9)
    kept = expit(-logit(stray) - _Z * error) / (1 - stray)
    return np.append((rows * (1 - kept)) @ chances[:, :-1], 0)


def _sharpened(chances: np.ndarray) -> np.ndarray:
    powers = chances**_SHARPNESS
    return powers / powers.sum(axis=1, keepdims=True)


def _shifted(rows: np.ndarray, chances: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """The probabilities under these rows' own class shares (Saerens et al. 2002), damped."""
    shares = np.maximum(shares, 1e-6)
    shares = shares / shares.sum()
    prior_rows, factors = _PRIOR_ROWS_A_CLASS * len(shares), np.ones(len(shares))
    for _ in range(_MOST_STEPS):
        counts = (rows / (chances @ factors)) @ chances * factors
        previous = factors
        factors = ((counts / shares + prior_rows) / (rows.sum() + prior_rows)) ** _DAMPING
        if np.abs(factors / previous - 1).max() < _SETTLED:
            break
    return chances * factors / (chances @ factors)[:, None]


def _estimate(
    rows: np.ndarray,
    chances: np.ndarray,
    sharp: np.ndarray,
    errors: np.ndarray,
    lost: np.ndarray | float = 0,
) -> Counts:
    """The sum of the `sharp` probabilities, in an interval that holds the plain ones' sum too.

    The interval allows both for each row's own chance and for an error in the odds of all rows.
    Up to `lost` more rows may belong elsewhere.
    """
    chances = chances.clip(0, 1)
    count, plain = rows @ sharp, rows @ chances
    by_chance = _Z * np.sqrt(rows @ (chances * (1 - chances)))
    below, above = (
        np.hypot(rows @ expit(logit(chances) + side * _Z * errors) - plain, by_chance)
        for side in (-1, 1)
    )
    low, high = np.minimum(count, plain) - np.hypot(below, lost), np.maximum(count, plain) + above
    return whole_bounds(count, low, high, rows.sum())


def whole_bounds(count: np.ndarray, low: np.ndarray, high: np.ndarray, rows: float) -> Counts:
    """With the intervals widened to whole numbers, from none of the rows to all."""
    low, high = np.floor(low.round(6)), np.ceil(high.round(6))
    return Counts(count, low.clip(0, rows).astype(int), high.clip(0, rows).astype(int))
