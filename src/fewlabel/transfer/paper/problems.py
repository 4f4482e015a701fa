"""Many solved tasks as one sparse table, from which g is learned."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from fewlabel.errors import InputError
from fewlabel.transfer.paper.statistics import Reading, Tally

_ROWS_AT_ONCE = 1024  # the features of every point at once could take gigabytes


class SolvedTask(NamedTuple):
    tally: Tally
    queries: csr_array  # over the tally's vocabulary: see Tally.align
    answers: np.ndarray


@dataclass(frozen=True)
class Problems:
    """Each query's class scores are `counts @ g(points)`, whatever g is."""

    reading: Reading
    points: np.ndarray
    counts: csr_array  # (queries · classes) × points: the query's words that have this u
    answers: np.ndarray
    offered: np.ndarray  # queries × classes: False past the last class of a smaller task

    @classmethod
    def of(cls, tasks: Iterable[SolvedTask], reading: Reading) -> "Problems":
        points, blocks, answers, n_classes = [], [], [], []
        for task in tasks:
            used, block = _count_points(task, reading)
            points.append(used)
            blocks.append(block)
            answers.append(task.answers)
            n_classes.append(np.full(len(task.answers), task.tally.n_classes))
        if not answers:
            raise InputError("there are no tasks to learn from")
        sizes = np.concatenate(n_classes)
        offered = np.arange(sizes.max()) < sizes[:, None]
        pairs, places = np.unique(np.concatenate(points) @ [1, 1j], return_inverse=True)
        offsets = np.cumsum([0, *map(len, points)])
        lengths = np.zeros(offered.shape, np.int64)
        lengths[offered] = np.concatenate([np.diff(block.indptr) for block in blocks])
        columns = [places[at + block.indices] for at, block in zip(offsets, blocks, strict=False)]
        data = np.concatenate([block.data for block in blocks], dtype=np.float64)
        starts = np.concatenate([[0], lengths.cumsum()])
        counts = csr_array((data, np.concatenate(columns), starts), (offered.size, len(pairs)))
        distinct = np.column_stack([pairs.real, pairs.imag])
        return cls(reading, distinct, counts, np.concatenate(answers), offered)

    @property
    def rivals(self) -> np.ndarray:
        """Queries × classes: the wrong classes of each query's task."""
        return self.offered & (np.arange(self.offered.shape[1]) != self.answers[:, None])

    def scores(self, g: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        totals = (self.counts @ g(self.points)).reshape(self.offered.shape)
        return np.where(self.offered, totals, -np.inf)

    def leads(self, features: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """Queries × classes × features: the true class's `Σ x φ(u)` less each rival's."""
        parts = []
        for start in range(0, self.counts.shape[0], _ROWS_AT_ONCE):
            rows = self.counts[start : start + _ROWS_AT_ONCE]
            used, columns = np.unique(rows.indices, return_inverse=True)
            rows = csr_array((rows.data, columns, rows.indptr), (rows.shape[0], len(used)))
            parts.append(rows @ features(self.points[used]))
        totals = np.concatenate(parts).reshape(*self.offered.shape, -1)
        true = totals[np.arange(len(totals)), self.answers]
        np.subtract(true[:, None], totals, out=totals)
        totals[~self.offered] = 0
        return totals


def _count_points(task: SolvedTask, reading: Reading) -> tuple[np.ndarray, csr_array]:
    """The points that one task's queries meet, and (queries · classes) × those points."""
    points, index = task.tally.statistics(reading)
    queries, n_classes = task.queries, task.tally.n_classes
    met = index[queries.indices]
    used = np.bincount(met.ravel(), minlength=len(points)) > 0
    query = np.repeat(np.arange(queries.shape[0]), np.diff(queries.indptr))
    rows = query[:, None] * n_classes + np.arange(n_classes)
    entries = (np.repeat(queries.data, n_classes), (rows.ravel(), (used.cumsum() - 1)[met.ravel()]))
    return points[used], csr_array(entries, shape=(queries.shape[0] * n_classes, used.sum()))
