"""What every parameter function takes and gives."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from fewlabel.text.words import WordCounts, places_of, positions
from fewlabel.transfer.scoring import Scoring, WordTerm


@dataclass(frozen=True)
class Examples:
    """A task's documents: the examples, then any classes' names, then any unlabelled pile."""

    counts: WordCounts
    labels: np.ndarray  # of examples and names: class numbers, or 0 and 1 in a column a label
    n_classes: int
    embeddings: np.ndarray | None = None  # an encoder's unit vector for each document
    weights: np.ndarray | None = None  # how much each labelled document counts, if not 1
    n_names: int = 0
    rest_like: np.ndarray | None = None  # for each class, whether its name is like "other" or "no"
    usual_spread: float = 0.9  # of the encoder's vectors, on unrelated English texts

    @property
    def members(self) -> np.ndarray:
        """Labelled documents × classes, True or False."""
        return as_members(self.labels, self.n_classes)

    def take(self, rows: np.ndarray) -> Examples:
        """Those documents, which are in order and include the names."""
        labelled = rows[rows < len(self.labels)]
        return replace(
            self,
            counts=self.counts.take(rows),
            labels=self.labels[labelled],
            embeddings=None if self.embeddings is None else self.embeddings[rows],
            weights=None if self.weights is None else self.weights[labelled],
        )


def as_members(labels: np.ndarray, n_classes: int) -> np.ndarray:
    return labels > 0 if labels.ndim == 2 else labels[:, None] == np.arange(n_classes)


class Stored(NamedTuple):
    """Weights as a model file holds them. Every name in it is part of the format."""

    arrays: dict[str, np.ndarray]
    description: dict[str, Any]  # JSON


class Weights(Protocol):
    """A fitted classifier that is linear in a document's words."""

    def score(self, counts: WordCounts, embeddings: np.ndarray | None = None) -> Scoring: ...

    def stored(self) -> Stored: ...


class ParameterFunction(Protocol):
    """A rule from a task's statistics to a linear classifier's weights."""

    def fit(self, examples: Examples) -> Weights: ...


@dataclass
class CountWeights:
    """Do and Ng's classifier: raw word counts times a table θ."""

    words: list[str]
    theta: np.ndarray  # a row for each word, and a last row for every other word
    bias: np.ndarray

    def score(self, counts: WordCounts, embeddings: np.ndarray | None = None) -> Scoring:
        theta = self.theta[positions(counts.words, self._places)]
        term = WordTerm(counts.matrix, np.ones((len(counts), 1)), theta[:, None])
        return Scoring(counts, term, {"baseline": self.bias})

    def stored(self) -> Stored:
        arrays = {"weights/words": self.theta, "bias": self.bias}
        return Stored(arrays, {"kind": "counts", "words": self.words})

    @classmethod
    def restore(cls, stored: Stored) -> Self:
        arrays, description = stored
        return cls(description["words"], arrays["weights/words"], arrays["bias"])

    @cached_property
    def _places(self) -> dict[str, int]:
        return places_of(self.words)
