"""The classifier that the default g fits: weights for words, n-grams and vector dimensions."""

from dataclasses import dataclass

import autograd.numpy as anp
import numpy as np
import polars as pl
from scipy.sparse import csr_array

from fewlabel.errors import InputError
from fewlabel.text.ngrams import BUCKETS
from fewlabel.text.vectors import vectors_checksum
from fewlabel.text.words import WordCounts, positions
from fewlabel.transfer.default.gradients import product
from fewlabel.transfer.default.lexicon import Lexicon, damp, document_scales
from fewlabel.transfer.interface import View, Weights


@dataclass
class DefaultWeights(Weights):
    """Tables by word or by n-gram end with a row of zeros for all that the fit did not see."""

    words: pl.Series
    trait_gates: np.ndarray
    task_gates: np.ndarray
    word_weights: np.ndarray
    buckets: np.ndarray
    ngram_weights: np.ndarray
    vector_weights: np.ndarray
    # A word's vector score above the class's threshold (times its norm) gains that much again.
    peak_thresholds: np.ndarray
    peak_gain: np.ndarray
    bias: np.ndarray
    tempering_power: np.ndarray
    vectors_sha256: str
    encoder_weights: np.ndarray | None = None

    def __post_init__(self) -> None:
        if self.vectors_sha256 != vectors_checksum():
            raise InputError(
                "the installed word vectors are not those that the model was fitted with: "
                "reinstall fewlabel and wordllama, or train it again"
            )

    def views(self, counts: WordCounts) -> list[View]:
        lexicon, known = Lexicon.of(counts.words), positions(counts.words, self.words)
        # Not BLAS, whose rounding depends on the batch and whose idle threads hold the cores.
        by_trait = anp.einsum("wt,tv->wv", lexicon.traits, self.trait_gates)
        gates = anp.exp(by_trait + self.task_gates[known]).astype(np.float32)
        directions = anp.reshape(anp.ravel(self.vector_weights.T), (len(self.bias), -1))  # C order
        directions = directions.astype(np.float32)
        by_token = anp.einsum("td,kd->tk", lexicon.vectors.table, directions)
        by_vector = product(lexicon.vectors.tokens, by_token)
        peaks = anp.maximum(by_vector - lexicon.norms[:, None] * self.peak_thresholds, 0)
        tables = (
            gates[:, :1] * (by_vector + self.peak_gain * peaks),
            gates[:, 1:] * self.word_weights[known],
            product(self._known_ngrams(lexicon.ngrams), self.ngram_weights),
        )
        values = damp(counts.matrix)
        scales = document_scales(values, lexicon, gates)
        return [View(values, *pair) for pair in zip(scales, tables, strict=True)]

    def tempering(self, sums: np.ndarray) -> np.ndarray:
        # Scores are fainter on some kinds of text than on others, with no less accuracy.
        centred = sums - anp.mean(sums, axis=1, keepdims=True)
        return (anp.mean(centred**2, axis=1, keepdims=True) + 0.1) ** (-self.tempering_power / 2)

    def _known_ngrams(self, ngrams: csr_array) -> csr_array:
        rows = np.full(BUCKETS, len(self.buckets), np.int32)
        rows[self.buckets] = np.arange(len(self.buckets))
        parts = (ngrams.data, rows[ngrams.indices], ngrams.indptr)
        return csr_array(parts, shape=(ngrams.shape[0], len(self.ngram_weights)))
