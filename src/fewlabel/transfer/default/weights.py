"""The classifier that the default g fits: weights for each view's features."""

from dataclasses import dataclass
from typing import Self

import autograd.numpy as anp
import numpy as np
import polars as pl
from scipy.sparse import csr_array

from fewlabel.errors import InputError
from fewlabel.text.ngrams import BUCKETS
from fewlabel.text.vectors import VectorTable, wordllama_table
from fewlabel.text.words import WordCounts, positions
from fewlabel.transfer.default.lexicon import GATED, TRAITS, Lexicon, damp, document_scales
from fewlabel.transfer.default.parameters import by_name, from_names
from fewlabel.transfer.gradients import product
from fewlabel.transfer.interface import Stored
from fewlabel.transfer.scoring import Scoring, WordTerm


@dataclass
class DefaultWeights:
    """Tables by word or by n-gram end with a row of zeros for all that the fit did not see."""

    table: VectorTable
    words: pl.Series
    buckets: np.ndarray  # of the n-grams
    trait_gates: np.ndarray
    task_gates: np.ndarray
    by_view: dict[str, np.ndarray]  # each view's features × classes
    # A word's vector score above the class's threshold (times its norm) gains that much again.
    peak_thresholds: np.ndarray
    peak_gain: float
    bias: np.ndarray
    tempering_power: float

    def score(self, counts: WordCounts, embeddings: np.ndarray | None = None) -> Scoring:
        lexicon, known = Lexicon.of(counts.words, self.table), positions(counts.words, self.words)
        # Not BLAS, whose rounding depends on the batch and whose idle threads hold the cores.
        by_trait = anp.einsum("wt,tv->wv", lexicon.traits, self.trait_gates)
        gates = anp.exp(by_trait + self.task_gates[known]).astype(np.float32)
        tables = (
            gates[:, :1] * self._by_vector(lexicon),
            gates[:, 1:] * self.by_view["words"][known],
            product(self._known_ngrams(lexicon.ngrams), self.by_view["ngrams"]),
        )
        values = damp(counts.matrix)
        scales = document_scales(values, lexicon, gates)
        by_word = [WordTerm(values, *pair) for pair in zip(scales, tables, strict=True)]
        wordless = {"baseline": self.bias}
        if "encoder" in self.by_view:
            wordless["encoder"] = embeddings @ self.by_view["encoder"]
        return Scoring(counts, by_word, wordless, self.tempering_power)

    def stored(self) -> Stored:
        arrays = {
            "buckets": self.buckets,
            "peak thresholds": self.peak_thresholds,
            "bias": self.bias,
            **{f"gates/{view}": self.task_gates[:, place] for place, view in enumerate(GATED)},
            **{f"weights/{view}": weights for view, weights in self.by_view.items()},
        }
        description = {
            "kind": "default",
            "vectors_sha256": self.table.checksum,
            "words": self.words.to_list(),
            "trait_gates": by_name(self.trait_gates, (TRAITS, GATED)),
            "peak_gain": float(self.peak_gain),
            "tempering_power": float(self.tempering_power),
        }
        return Stored(arrays, description)

    @classmethod
    def restore(cls, stored: Stored) -> Self:
        arrays, description = stored
        if description["vectors_sha256"] != wordllama_table().checksum:
            raise InputError(
                "the installed word vectors are not those that the model was fitted with: "
                "reinstall fewlabel and wordllama, or train it again"
            )
        folders = {tuple(name.split("/")): array for name, array in arrays.items()}
        return cls(
            table=wordllama_table(),
            words=pl.Series(description["words"], dtype=pl.String),
            buckets=arrays["buckets"],
            trait_gates=from_names(description["trait_gates"], (TRAITS, GATED)),
            task_gates=np.column_stack([arrays[f"gates/{view}"] for view in GATED]),
            by_view={path[1]: array for path, array in folders.items() if path[0] == "weights"},
            peak_thresholds=arrays["peak thresholds"],
            peak_gain=description["peak_gain"],
            bias=arrays["bias"],
            tempering_power=description["tempering_power"],
        )

    def _by_vector(self, lexicon: Lexicon) -> np.ndarray:
        directions = self.by_view["vectors"].T
        directions = anp.reshape(anp.ravel(directions), directions.shape)  # in C order
        by_token = anp.einsum("td,kd->tk", lexicon.vectors.table, directions.astype(np.float32))
        scores = product(lexicon.vectors.tokens, by_token)
        peaks = anp.maximum(scores - lexicon.norms[:, None] * self.peak_thresholds, 0)
        return scores + self.peak_gain * peaks

    def _known_ngrams(self, ngrams: csr_array) -> csr_array:
        rows = np.full(BUCKETS, len(self.buckets), np.int32)
        rows[self.buckets] = np.arange(len(self.buckets))
        parts = (ngrams.data, rows[ngrams.indices], ngrams.indptr)
        return csr_array(parts, shape=(ngrams.shape[0], len(self.buckets) + 1))
