"""Many solved tasks as one sparse table, from which g is learned."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from fewlabel.errors import InputError
from fewlabel.transfer.do_ng.statistics import FLOORS, Floors, Reading, Tally

_ROWS_AT_ONCE = 1024  # the features of every point at once could take gigabytes


class SolvedTask(NamedTuple):
    tally: Tally
    queries: csr_array  # over the tally's vocabulary: see Tally.align
    answers: np.ndarray


@dataclass(frozen=True)
class Problems:
    """Each query's class scores are `counts @ g(points)`, whatever g is."""

    reading: Reading
    floors: Floors
    points: np.ndarray
    counts: csr_array  # (queries · classes) × points: the query's words that have this u
    answers: np.ndarray
    offered: np.ndarray  # queries × classes: False past the last class of a smaller task

    @classmethod
    def of(cls, tasks: Iterable[SolvedTask], reading: Reading, floors: Floors = FLOORS) -> Problems:
        points, met, repeats, lengths, answers, sizes = [], [], [], [], [], []
        offset = 0
        for tally, queries, labels in tasks:
            table = tally.statistics(reading, floors)
            points.append(table.points)
            met.append(table.places[queries.indices].ravel() + offset)
            repeats.append(queries.data)
            lengths.append(np.diff(queries.indptr))
            answers.append(labels)
            sizes += [tally.n_classes] * len(labels)
            offset += len(table.points)
        if not sizes:
            raise InputError("there are no tasks to learn from")
        distinct, columns = _merge_points(np.concatenate(points), np.concatenate(met))

        # An entry for each word of each query and each class of its task, in the order of `met`.
        offered = np.arange(max(sizes)) < np.array(sizes)[:, None]
        query = np.repeat(np.arange(len(sizes)), np.concatenate(lengths))
        rows = np.arange(offered.size, dtype=np.int32).reshape(offered.shape)[query][offered[query]]
        data = np.repeat(np.concatenate(repeats, dtype=np.float64), offered.sum(axis=1)[query])
        counts = csr_array((data, (rows, columns)), shape=(offered.size, len(distinct)))
        return cls(reading, floors, distinct, counts, np.concatenate(answers), offered)

    @property
    def rivals(self) -> np.ndarray:
        """Queries × classes: the wrong classes of each query's task."""
        return self.offered & (np.arange(self.offered.shape[1]) != self.answers[:, None])

    def scores(self, g: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        totals = (self.counts @ g(self.points)).reshape(self.offered.shape)
        return np.where(self.offered, totals, -np.inf)

    def leads(self, features: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """Queries × classes × features: the true class's `Σ x φ(u)` less each rival's."""
        totals = np.empty((self.offered.size, features(self.points[:0]).shape[1]))
        for start in range(0, len(totals), _ROWS_AT_ONCE):
            rows = self.counts[start : start + _ROWS_AT_ONCE]
            used, columns = np.unique(rows.indices, return_inverse=True)
            rows = csr_array((rows.data, columns, rows.indptr), (rows.shape[0], len(used)))
            totals[start : start + _ROWS_AT_ONCE] = rows @ features(self.points[used])
        totals = totals.reshape(*self.offered.shape, -1)
        true = totals[np.arange(len(totals)), self.answers]
        np.subtract(true[:, None], totals, out=totals)
        totals[~self.offered] = 0
        return totals


def _merge_points(points: np.ndarray, met: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct points among `points[met]`, and the place of each of `met` among those."""
    used = np.bincount(met, minlength=len(points)) > 0
    pairs, places = np.unique(points[used] @ [1, 1j], return_inverse=True)
    renumbered = np.zeros(len(points), np.int32)
    renumbered[used] = places
    return np.column_stack([pairs.real, pairs.imag]), renumbered[met]
