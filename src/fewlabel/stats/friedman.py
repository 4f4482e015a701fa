"""The Friedman test, with a p-value that holds for few data sets too."""

from itertools import permutations
from math import factorial
from typing import NamedTuple

import numpy as np
from scipy.stats import binomtest, chi2

_PERMUTATIONS = 99_999
_EXACT_BUDGET = 300_000  # rank-sum vectors that one data set may add


class Friedman(NamedTuple):
    statistic: float
    pvalue: float
    pvalue_method: str  # "sign test", "exact", "permutation" or "chi-squared"


def friedman_test(ranks: np.ndarray) -> Friedman:
    """Test data sets × methods ranks, in which tied methods share their mean rank.

    The statistic is that of `scipy.stats.friedmanchisquare`, extended to two methods.
    """
    n_methods = ranks.shape[1]
    # Centred and doubled, ranks are integers, so that equal statistics compare as equal.
    centred = np.rint(2 * ranks - (n_methods + 1)).astype(np.int64)
    blocks = centred[centred.any(axis=1)]  # a data set on which all tie says nothing
    if not len(blocks):
        return Friedman(0.0, 1.0, "sign test" if n_methods == 2 else "exact")
    observed = int(_spread(blocks.sum(axis=0)))
    statistic = (n_methods - 1) * observed / int((blocks**2).sum())

    if n_methods == 2:
        wins = int((blocks[:, 0] < 0).sum())
        return Friedman(statistic, float(binomtest(wins, len(blocks)).pvalue), "sign test")
    if len(blocks) > (10 if n_methods > 6 else 20):
        return Friedman(statistic, float(chi2.sf(statistic, n_methods - 1)), "chi-squared")
    # In a fixed order, so that the order of the table's rows and columns cannot matter.
    blocks = np.array(sorted(np.sort(blocks, axis=1).tolist()))
    if (exact := _exact_pvalue(blocks, observed)) is not None:
        return Friedman(statistic, exact, "exact")
    return Friedman(statistic, _permutation_pvalue(blocks, observed), "permutation")


def smallest_pvalue(n_datasets: int, n_methods: int) -> float:
    """The p-value when every data set ranks the methods in the same order."""
    return float(np.exp((1 - n_datasets) * np.log(np.arange(1, n_methods + 1)).sum()))


def _spread(rank_sums: np.ndarray) -> np.ndarray:
    return (rank_sums**2).sum(axis=-1)


def _exact_pvalue(blocks: np.ndarray, observed: int) -> float | None:
    """Convolve the distribution of the rank sums block by block. None if that is too large."""
    n_methods = blocks.shape[1]
    if factorial(n_methods) > _EXACT_BUDGET:
        return None
    orders = np.array(list(permutations(range(n_methods))))
    sums = blocks[:1]
    chances: np.ndarray = np.ones(1)
    for block in blocks[1:]:
        steps = np.unique(block[orders], axis=0)
        if len(sums) * len(steps) > _EXACT_BUDGET:
            return None
        # The methods are exchangeable, so sums that differ only in order are one state.
        reached = np.sort((sums[:, None] + steps).reshape(-1, n_methods), axis=1)
        lowest, span = reached.min(), np.ptp(reached) + 1
        keys = np.ravel_multi_index(tuple((reached - lowest).T[1:]), (span,) * (n_methods - 1))
        _, first, state = np.unique(keys, return_index=True, return_inverse=True)
        sums = reached[first]
        chances = np.bincount(state, np.repeat(chances / len(steps), len(steps)))
    return float(chances[_spread(sums) >= observed].sum() / chances.sum())


def _permutation_pvalue(blocks: np.ndarray, observed: int) -> float:
    rng = np.random.default_rng(0)
    as_extreme = 0
    for batch in np.array_split(np.arange(_PERMUTATIONS), 20):
        shape = (len(batch), blocks.shape[1])
        sums = sum(rng.permuted(np.broadcast_to(block, shape), axis=1) for block in blocks)
        as_extreme += int((_spread(np.asarray(sums)) >= observed).sum())
    return (as_extreme + 1) / (_PERMUTATIONS + 1)
