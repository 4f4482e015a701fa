"""Share work among the cores. Polars, NumPy and SciPy release the interpreter as they work."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

import numpy as np
import polars as pl

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """As many threads as Polars has, so that POLARS_MAX_THREADS limits both."""
    if min(len(items), pl.thread_pool_size()) < 2:
        return list(map(work, items))
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        return list(pool.map(work, items))


def even_runs(costs: np.ndarray, budget: float) -> list[slice]:
    """Consecutive rows, cut into the fewest runs of equal cost that keep to about `budget` each."""
    totals = np.cumsum(costs, dtype=np.int64)
    total = int(totals[-1]) if len(totals) else 0
    n_runs = int(total // budget) + 1
    edges = np.unique(np.searchsorted(totals, np.arange(1, n_runs) * total / n_runs))
    return [slice(*ends) for ends in pairwise([0, *edges[edges > 0].tolist(), len(totals)])]
