"""Share work among the cores. NumPy and SciPy release the interpreter as they work."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np


def in_threads[Item, Result](work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """No thread outlives the call, so the process can fork afterwards."""
    if len(items) < 2 or n_threads() < 2:
        return list(map(work, items))
    with ThreadPoolExecutor(n_threads()) as pool:
        return list(pool.map(work, items))


def even_runs(costs: np.ndarray, budget: float) -> list[slice]:
    """Consecutive rows, cut into the fewest runs of equal cost that keep to about `budget` each."""
    total = int(costs.sum())
    if total < budget:
        return [slice(0, len(costs))]
    totals, n_runs = np.cumsum(costs, dtype=np.int64), int(total // budget) + 1
    edges = np.unique(np.searchsorted(totals, np.arange(1, n_runs) * total / n_runs))
    return [slice(*ends) for ends in pairwise([0, *edges[edges > 0].tolist(), len(totals)])]


def n_threads() -> int:
    """One setting limits both our threads and those that read tables."""
    if (limit := os.environ.get("POLARS_MAX_THREADS", "")).isdecimal():
        return int(limit)
    return os.process_cpu_count() or 1
