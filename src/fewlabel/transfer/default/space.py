"""Documents as points: their word vectors, words and character n-grams side by side."""

from functools import cached_property
from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np

from fewlabel.transfer.default.gradients import product, row_products
from fewlabel.transfer.default.lexicon import document_scales
from fewlabel.transfer.default.parameters import Parameters
from fewlabel.transfer.default.statistics import Statistics

INTERCEPT = 10.0  # the square of a constant feature
# Set on holdout tasks, since training g needs no encoder.
ENCODER_SHARE = 0.62


class Directions(NamedTuple):
    """A linear classifier on the three views, before their gates and scales. A column a class."""

    vectors: np.ndarray
    words: np.ndarray
    ngrams: np.ndarray
    encoder: np.ndarray
    bias: np.ndarray


class Space:
    """g's weighting of a task's words and views, and the inner products that follow from it."""

    def __init__(self, g: Parameters, statistics: Statistics) -> None:
        self.statistics = statistics
        inputs, lexicon = statistics.inputs, statistics.lexicon
        self.trait_gates = anp.tensordot(inputs("trait gates"), g["trait gates"], 1)
        by_statistic = anp.tensordot(inputs("task gates"), g["task gates"], 1)
        self.task_gates = statistics.of_words @ by_statistic
        self.gates = anp.exp(lexicon.traits @ self.trait_gates + self.task_gates).astype(np.float32)
        self.scales = document_scales(statistics.values, lexicon, self.gates)
        shares = anp.exp(inputs("views") @ g["views"])
        self.shares = (shares / anp.sum(shares)).astype(np.float32)
        vectors = (lexicon.vectors.tokens @ lexicon.vectors.table) * self.gates[:, :1]
        self.vectors = product(statistics.values, vectors) * self.scales[0][:, None]

        self.embeddings, self.encoder_share = np.zeros((len(self.vectors), 0), np.float32), 0.0
        if statistics.embeddings is not None:
            self.embeddings = statistics.embeddings
            # Encoders differ widely in how far apart they put two texts.
            spread = float(self.embeddings.var(axis=0).sum())
            self.encoder_share = ENCODER_SHARE * 0.75 / max(spread, 0.02)
            self.shares = self.shares * (1 - ENCODER_SHARE)
        self.encoder_mean = self.embeddings.mean(axis=0)
        self.embeddings = self.embeddings - self.encoder_mean

    def kernel(self, emphasis: Any = (1, 1, 1)) -> np.ndarray:
        """Documents × documents, with each view's share multiplied by its `emphasis`."""
        views = sum(self.shares[v] * emphasis[v] * self._view_kernels[v] for v in range(3))
        by_encoder = self.encoder_share * (self.embeddings @ self.embeddings.T)
        return (views + by_encoder).astype(np.float64) + INTERCEPT

    @cached_property
    def _view_kernels(self) -> list[np.ndarray]:
        statistics = self.statistics
        words = row_products(statistics.values, self.gates[:, 1])
        ngrams = row_products(statistics.values @ statistics.ngrams, statistics.ngram_weights)
        scaled = zip(self.scales[1:], (words, ngrams), strict=True)
        return [self.vectors @ self.vectors.T, *(s[:, None] * kernel * s for s, kernel in scaled)]

    def directions(self, duals: np.ndarray) -> Directions:
        """The classifier that is the documents' sum, weighted by a column of `duals` a class."""
        statistics, duals = self.statistics, duals.astype(np.float32)
        words, ngrams = (product(statistics.values.T, duals * s[:, None]) for s in self.scales[1:])
        ngrams = product(statistics.ngrams.T, self.shares[2] * ngrams)
        encoder = self.encoder_share * (self.embeddings.T @ duals)
        return Directions(
            vectors=self.shares[0] * (self.vectors.T @ duals),
            words=words * (self.shares[1] * self.gates[:, 1:]),
            ngrams=ngrams * statistics.ngram_weights[:, None] ** 2,
            encoder=encoder,
            bias=INTERCEPT * anp.sum(duals.astype(np.float64), axis=0)
            - self.encoder_mean @ encoder,
        )

    def kernel_times(self, duals: np.ndarray) -> np.ndarray:
        """`kernel() @ duals`, in time and memory linear in the documents."""
        found, values = self.directions(duals), self.statistics.values
        scores = self.vectors @ found.vectors
        scores += self.scales[1][:, None] * (values @ (self.gates[:, 1:] * found.words))
        scores += self.scales[2][:, None] * (values @ (self.statistics.ngrams @ found.ngrams))
        if self.encoder_share:
            scores += self.embeddings @ found.encoder
        scores += (found.bias + self.encoder_mean @ found.encoder).astype(np.float32)
        return scores
