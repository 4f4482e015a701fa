"""The ways in which g sees a task's documents. Each makes them points in a space of its own."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from scipy.sparse import csr_array

from fewlabel.text.sparse import scale_rows, with_values
from fewlabel.transfer.gradients import product, row_products


class View(Protocol):
    @property
    def kernel(self) -> np.ndarray:
        """The documents' inner products."""

    def weights(self, duals: np.ndarray) -> np.ndarray:
        """Features × classes: the documents' sums, weighted by a column of `duals` a class."""

    def factors(self, scale: float) -> list[Any]:
        """Matrices whose product is the documents' points times `scale`. No gradient passes."""


@dataclass(frozen=True)
class DenseView:
    """A vector for each document: its summed word vectors, or an encoder's."""

    points: np.ndarray

    @cached_property
    def kernel(self) -> np.ndarray:
        return self.points @ self.points.T

    def weights(self, duals: np.ndarray) -> np.ndarray:
        return self.points.T @ duals

    def factors(self, scale: float) -> list[Any]:
        return [self.points * np.float32(scale)]


@dataclass(frozen=True)
class SparseView:
    """Weighted counts of each document's words, or of the words' parts."""

    values: csr_array  # documents × words
    scales: np.ndarray  # one for each document
    gates: np.ndarray  # one for each feature
    parts: csr_array | None = None  # words × features, unless the words are the features

    @cached_property
    def kernel(self) -> np.ndarray:
        features = self.values if self.parts is None else self.values @ self.parts
        return self.scales[:, None] * row_products(features, self.gates) * self.scales

    def weights(self, duals: np.ndarray) -> np.ndarray:
        by_word = product(self.values.T, duals * self.scales[:, None])
        if self.parts is None:
            return by_word * self.gates[:, None] ** 2
        # The parts' gates are not learned, and there are fewer entries than weights to scale.
        squares = self.gates[self.parts.indices] ** 2
        return product(with_values(self.parts, self.parts.data * squares).T, by_word)

    def factors(self, scale: float) -> list[Any]:
        *first, last = [scale_rows(self.values, self.scales * scale)] + (
            [] if self.parts is None else [self.parts]
        )
        return [*first, with_values(last, last.data * self.gates[last.indices])]
