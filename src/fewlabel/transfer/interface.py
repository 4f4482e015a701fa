"""What every parameter function takes and gives."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from fewlabel.text.sparse import multiply
from fewlabel.text.words import WordCounts, positions


@dataclass(frozen=True)
class Examples:
    """A task's documents: the labelled ones first, then any unlabelled pile."""

    counts: WordCounts
    labels: np.ndarray  # class numbers from 0, one for each labelled document
    n_classes: int
    embeddings: np.ndarray | None = None  # an encoder's unit vector for each document

    def head(self, n: int) -> "Examples":
        """With the pile cut short, so that there are at most `n` documents."""
        if len(self.counts) <= n:
            return self
        embeddings = None if self.embeddings is None else self.embeddings[:n]
        return Examples(self.counts.take(np.arange(n)), self.labels, self.n_classes, embeddings)


class View(NamedTuple):
    """One summand of the class scores: `scales * (values @ weights)`."""

    values: csr_array  # documents × words
    scales: np.ndarray  # one for each document
    weights: np.ndarray  # words × classes


class Weights(ABC):
    """A fitted classifier that is linear in a document's words."""

    bias: np.ndarray
    encoder_weights: np.ndarray | None = None  # embedding dimensions × classes

    @abstractmethod
    def views(self, counts: WordCounts) -> list[View]:
        """The words' part of the scores. Every view's values have the layout of `counts.matrix`."""

    def scores(self, counts: WordCounts, embeddings: np.ndarray | None = None) -> np.ndarray:
        """Documents × classes; their softmax is the class probabilities."""
        sums = self.add_up(self.views(counts), embeddings)
        return sums * self.tempering(sums)

    def tempering(self, sums: np.ndarray) -> np.ndarray:
        """A positive factor for each document's sums, which changes its confidence only."""
        return np.ones((len(sums), 1))

    def add_up(self, views: list[View], embeddings: np.ndarray | None) -> np.ndarray:
        parts = (view.scales[:, None] * multiply(view.values, view.weights) for view in views)
        scores = self.bias.astype(np.float64) + sum(parts)
        if self.encoder_weights is not None:
            scores += embeddings @ self.encoder_weights
        return scores


class ParameterFunction(Protocol):
    """A rule from a task's statistics to a linear classifier's weights."""

    def fit(self, examples: Examples) -> Weights: ...


@dataclass
class CountWeights(Weights):
    """Do and Ng's classifier: raw word counts times a table θ."""

    words: pl.Series
    theta: np.ndarray  # a row for each word, and a last row for every other word
    bias: np.ndarray

    def views(self, counts: WordCounts) -> list[View]:
        theta = self.theta[positions(counts.words, self.words)]
        return [View(counts.matrix, np.ones(len(counts)), theta)]
