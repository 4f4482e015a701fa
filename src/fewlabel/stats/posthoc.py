"""Tests of pairs of methods, for use after the Friedman test."""

import numpy as np
from scipy.stats import rankdata, studentized_range, wilcoxon

_EXACT_WILCOXON_UP_TO = 50


def critical_difference(n_datasets: int, n_methods: int, alpha: float) -> float:
    """Nemenyi's: the gap in mean rank past which two methods differ."""
    quantile = studentized_range.isf(alpha, n_methods, np.inf)
    return float(quantile * _rank_error(n_datasets, n_methods))


def nemenyi_pvalues(rank_gaps: np.ndarray, n_datasets: int, n_methods: int) -> np.ndarray:
    ranges, place = np.unique(rank_gaps / _rank_error(n_datasets, n_methods), return_inverse=True)
    return studentized_range.sf(ranges, n_methods, np.inf)[place]


def wilcoxon_pvalue(first: np.ndarray, second: np.ndarray) -> float:
    """The two-sided signed-rank test, without the data sets on which the two tie."""
    # Rounded, or 0.3 − 0.2 and 0.2 − 0.1 would not tie.
    scale = max(np.abs(first).max(), np.abs(second).max()) or 1.0
    step = 10.0 ** (np.floor(np.log10(scale)) - 12)
    differences = np.rint((first - second) / step)
    differences = differences[differences != 0]
    if len(differences) > _EXACT_WILCOXON_UP_TO:
        return float(wilcoxon(differences).pvalue)
    # With tied differences SciPy enumerates signs one by one or approximates; this stays exact.
    ranks = np.rint(2 * rankdata(np.abs(differences))).astype(int)
    chances = np.ones(1)
    for rank in ranks:
        chances = (np.pad(chances, (0, rank)) + np.pad(chances, (rank, 0))) / 2
    smaller_sum = min(ranks[differences > 0].sum(), ranks[differences < 0].sum())
    return min(1.0, 2 * float(chances[: smaller_sum + 1].sum()))


def holm(pvalues: np.ndarray) -> np.ndarray:
    """Holm's step-down adjustment for testing all of these at once."""
    order = np.argsort(pvalues, kind="stable")
    adjusted = np.empty(len(pvalues))
    adjusted[order] = np.maximum.accumulate(pvalues[order] * np.arange(len(pvalues), 0, -1))
    return np.minimum(adjusted, 1.0)


def _rank_error(n_datasets: int, n_methods: int) -> float:
    return float(np.sqrt(n_methods * (n_methods + 1) / (12 * n_datasets)))
