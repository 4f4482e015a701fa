"""Documents as points: their word vectors, words and character n-grams side by side."""

from functools import cached_property
from typing import NamedTuple

import autograd.numpy as anp
import numpy as np
from scipy.sparse import csr_array

from fewlabel.text.sparse import scale_rows
from fewlabel.transfer.rich.gradients import product, row_products
from fewlabel.transfer.rich.lexicon import document_scales
from fewlabel.transfer.rich.parameters import Parameters
from fewlabel.transfer.rich.statistics import Statistics

INTERCEPT = 10.0  # the square of a constant feature
# Set on holdout tasks, since training g needs no encoder.
ENCODER_SHARE = 0.55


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
        task, lexicon = statistics.of_task, statistics.lexicon
        self.trait_gates = anp.tensordot(task[:2], g["trait gates"], 1)
        self.task_gates = statistics.of_words @ anp.tensordot(task[[0, 1, 5]], g["task gates"], 1)
        self.gates = anp.exp(lexicon.traits @ self.trait_gates + self.task_gates).astype(np.float32)
        self.scales = document_scales(statistics.values, lexicon, self.gates)
        shares = anp.exp(task @ g["views"])
        self.shares = (shares / anp.sum(shares)).astype(np.float32)
        vectors = (lexicon.vectors.tokens @ lexicon.vectors.table) * self.gates[:, :1]
        self.vectors = product(statistics.values, vectors) * self.scales[0][:, None]

        self.embeddings, self.encoder_share = np.zeros((len(self.vectors), 0), np.float32), 0.0
        if statistics.embeddings is not None:
            self.embeddings = statistics.embeddings
            # Encoders differ widely in how far apart they put two texts.
            spread = float(self.embeddings[: statistics.n_seen].var(axis=0).sum())
            self.encoder_share = ENCODER_SHARE * 0.75 / max(spread, 0.02)
            self.shares = self.shares * (1 - ENCODER_SHARE)
        self.encoder_mean = self.embeddings[: statistics.n_seen].mean(axis=0)
        self.embeddings = self.embeddings - self.encoder_mean

    def kernel(self) -> np.ndarray:
        """Documents × documents."""
        _, word_scale, ngram_scale = self.scales
        words = row_products(self.statistics.values, self.gates[:, 1])
        kernel = (
            self.shares[0] * (self.vectors @ self.vectors.T)
            + self.shares[1] * (word_scale[:, None] * words * word_scale)
            + self.shares[2] * (ngram_scale[:, None] * self.statistics.ngram_products * ngram_scale)
            + self.encoder_share * (self.embeddings @ self.embeddings.T)
        )
        return kernel.astype(np.float64) + INTERCEPT

    def directions(self, duals: np.ndarray) -> Directions:
        """The classifier that is the documents' sum, weighted by a column of `duals` a class."""
        statistics, duals = self.statistics, duals.astype(np.float32, copy=False)
        words, ngrams = (rows.T @ duals for rows in self._sparse_rows)
        words *= self.shares[1] * self.gates[:, 1:]
        ngrams = statistics.ngrams.T @ ngrams
        ngrams *= self.shares[2] * statistics.ngram_weights[:, None] ** 2
        encoder = self.encoder_share * (self.embeddings.T @ duals)
        bias = INTERCEPT * duals.sum(axis=0, dtype=np.float64) - self.encoder_mean @ encoder
        return Directions(self.shares[0] * (self.vectors.T @ duals), words, ngrams, encoder, bias)

    def kernel_times(self, duals: np.ndarray) -> np.ndarray:
        """`kernel() @ duals`, in time and memory linear in the documents."""
        found = self.directions(duals)
        word_rows, ngram_rows = self._sparse_rows
        scores = self.vectors @ found.vectors
        scores += word_rows @ (self.gates[:, 1:] * found.words)
        scores += ngram_rows @ (self.statistics.ngrams @ found.ngrams)
        if self.encoder_share:
            scores += self.embeddings @ found.encoder
        scores += (found.bias + self.encoder_mean @ found.encoder).astype(np.float32)
        return scores

    @cached_property
    def _sparse_rows(self) -> list[csr_array]:
        return [scale_rows(self.statistics.values, scale) for scale in self.scales[1:]]
