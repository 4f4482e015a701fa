"""The classifier that the default g fits: weights for words, n-grams and vector dimensions."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from fewlabel.errors import InputError
from fewlabel.text.ngrams import BUCKETS
from fewlabel.text.sparse import scale_rows
from fewlabel.text.vectors import vectors_checksum
from fewlabel.text.words import WordCounts, positions
from fewlabel.transfer.interface import View, Weights
from fewlabel.transfer.rich.lexicon import Lexicon, damp, document_scales


@dataclass
class RichWeights(Weights):
    """Tables by word or by n-gram end with a row of zeros for all that the fit did not see."""

    words: pl.Series
    trait_gates: np.ndarray
    task_gates: np.ndarray
    word_weights: np.ndarray
    buckets: np.ndarray
    ngram_weights: np.ndarray
    vector_weights: np.ndarray
    bias: np.ndarray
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
        # Dense products are in double precision, or their rounding would depend on the batch.
        gates = np.exp(lexicon.traits @ self.trait_gates + self.task_gates[known]).astype("f4")
        by_token = (lexicon.vectors.table @ self.vector_weights.astype(np.float64)).astype("f4")
        tables = (
            gates[:, :1] * (lexicon.vectors.tokens @ by_token),
            gates[:, 1:] * self.word_weights[known],
            self._known_ngrams(lexicon.ngrams) @ self.ngram_weights,
        )
        values = damp(counts.matrix)
        scales = document_scales(values, lexicon, gates)
        return [View(scale_rows(values, s), table) for s, table in zip(scales, tables, strict=True)]

    def _known_ngrams(self, ngrams: csr_array) -> csr_array:
        rows = np.full(BUCKETS, len(self.buckets), np.int32)
        rows[self.buckets] = np.arange(len(self.buckets))
        parts = (ngrams.data, rows[ngrams.indices], ngrams.indptr)
        return csr_array(parts, shape=(ngrams.shape[0], len(self.ngram_weights)))
