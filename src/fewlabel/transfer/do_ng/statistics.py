"""What a task's labelled documents say about each word and class."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from fewlabel.text.words import WordCounts, places_of, positions
from fewlabel.transfer.interface import CountWeights, Examples

# The share of documents that contain a word: among all the task's documents, or the class's.
Reading = Literal["task", "class"]

# The least share of words, and of documents: a share of zero has no logarithm.
Floors = tuple[float, float]
FLOORS: Floors = (1e-6, 1e-3)


class Statistics(NamedTuple):
    """The paper's u (eq. 15) for word i and class k is `points[places[i, k]]`.

    Most words share their u with many others, so g is evaluated once for each distinct point.
    """

    points: np.ndarray  # points × (log share of words, log share of documents)
    places: np.ndarray  # words × classes


@dataclass
class Tally:
    """Counts over the labelled documents. Their words are the whole vocabulary."""

    documents: WordCounts
    labels: np.ndarray
    n_classes: int
    repeats: np.ndarray | None = None  # how many documents each counts as, if not one
    _shares: dict[Reading, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, examples: Examples) -> Tally:
        labelled = examples.counts.take(np.arange(len(examples.labels)))
        return cls(labelled, np.asarray(examples.labels), examples.n_classes, examples.weights)

    @property
    def occurrences(self) -> np.ndarray:
        """Words × classes. It is large and quick to make, so it is not kept."""
        return self._sum_by_class(self.documents.matrix.data)

    @cached_property
    def class_sizes(self) -> np.ndarray:
        return np.bincount(self.labels, self.repeats, self.n_classes)

    @cached_property
    def document_frequency(self) -> np.ndarray:
        matrix = self.documents.matrix
        return np.bincount(matrix.indices, self._repeated(1), matrix.shape[1])

    def statistics(self, reading: Reading, floors: Floors = FLOORS) -> Statistics:
        if reading not in self._shares:
            self._shares[reading] = self._tabulate(reading)
        shares, places = self._shares[reading]
        return Statistics(np.log(np.maximum(shares, floors)), places)

    def align(self, queries: WordCounts) -> csr_array:
        """Other documents' counts over this vocabulary."""
        known, matrix = len(self.documents.words), queries.matrix
        columns = positions(queries.words, places_of(self.documents.words))[matrix.indices]
        kept = columns < known
        starts = np.concatenate([[0], np.cumsum(kept)])[matrix.indptr].astype(np.int32)
        parts = (matrix.data[kept], columns[kept].astype(np.int32), starts)
        return csr_array(parts, shape=(len(queries), known))

    def weights(self, theta: np.ndarray, bias: np.ndarray | None = None) -> CountWeights:
        """The classifier with this words × classes table. Other words count for nothing."""
        nothing = np.zeros(self.n_classes)
        table = np.vstack([theta, nothing])
        return CountWeights(self.documents.words, table, nothing if bias is None else bias)

    def _repeated(self, entries: np.ndarray | int) -> np.ndarray:
        """A value for each entry of the counts, times its document's repeats."""
        repeats = np.ones(len(self.labels)) if self.repeats is None else self.repeats
        return entries * np.repeat(repeats, np.diff(self.documents.matrix.indptr))

    def _sum_by_class(self, entries: np.ndarray | int) -> np.ndarray:
        matrix = self.documents.matrix
        shape = (matrix.shape[1], self.n_classes)
        classes = np.repeat(self.labels, np.diff(matrix.indptr))
        cells = matrix.indices.astype(np.int64) * self.n_classes + classes
        return np.bincount(cells, self._repeated(entries), shape[0] * shape[1]).reshape(shape)

    def _tabulate(self, reading: Reading) -> tuple[np.ndarray, np.ndarray]:
        occurrences = self.occurrences
        words, classes = np.nonzero(occurrences)
        word_share = occurrences[words, classes] / occurrences.sum(axis=0)[classes]
        if reading == "task":
            share_if_absent = self.document_frequency / self.class_sizes.sum()
            document_share = share_if_absent[words]
        else:
            share_if_absent = np.zeros(len(occurrences))
            document_share = self._sum_by_class(1)[words, classes] / self.class_sizes[classes]

        # As complex numbers the pairs sort much faster than as rows.
        pairs = np.concatenate([word_share + 1j * document_share, 1j * share_if_absent])
        distinct, places = np.unique(pairs, return_inverse=True)
        index = np.repeat(places[len(words) :, None].astype(np.int32), self.n_classes, axis=1)
        index[words, classes] = places[: len(words)]
        return np.column_stack([distinct.real, distinct.imag]), index
