"""The classifier that the default g fits: weights for each view's features."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import autograd.numpy as anp
import numpy as np
from scipy.sparse import csr_array

from fewlabel.errors import InputError
from fewlabel.text.ngrams import BUCKETS
from fewlabel.text.sparse import multiply, with_values
from fewlabel.text.vectors import VectorTable, wordllama_table
from fewlabel.text.words import WordCounts, places_of, positions
from fewlabel.transfer.default.judge import Judge
from fewlabel.transfer.default.lexicon import GATED, TRAITS, Lexicon, damp, document_scales
from fewlabel.transfer.default.parameters import by_name, from_names
from fewlabel.transfer.default.text_signs import TextSums, judge_texts, word_measures
from fewlabel.transfer.gradients import held, product
from fewlabel.transfer.interface import Stored
from fewlabel.transfer.scoring import Judgement, Scoring, SeveralScoring, WordTerm


@dataclass
class DefaultWeights:
    """Tables by word or by n-gram end with a row of zeros for all that the fit did not see."""

    table: VectorTable
    words: list[str]
    buckets: np.ndarray  # of the n-grams
    trait_gates: np.ndarray
    task_gates: np.ndarray
    by_view: dict[str, np.ndarray]  # each view's features × classes
    # A word's vector score above the class's threshold (times its norm) gains that much again.
    peak_thresholds: np.ndarray
    peak_gain: float
    bias: np.ndarray
    tempering_power: float
    threshold: float | None = None  # of a label's probability, if a text may have several
    # Two further columns, for the judge: likeness to the examples, and to the pile's strays.
    probes: dict[str, np.ndarray] | None = None
    judge: Judge | None = None
    # Plain and negated × dimensions × tones. With them, a view "tone" has tones × classes.
    tone_axes: np.ndarray | None = None

    def score(self, counts: WordCounts, embeddings: np.ndarray | None = None) -> Scoring:
        reading = _Reading(self, counts, embeddings)
        by_word, wordless = reading.terms(self.by_view, self.bias, self._with_peaks)
        if self.threshold is not None:
            return SeveralScoring(
                counts, by_word, wordless, reading.lexicon.is_plain, self.threshold
            )
        judge = None if self.judge is None else reading.judge
        return Scoring(
            counts, by_word, wordless, self.tempering_power, reading.lexicon.is_plain, judge
        )

    def stored(self) -> Stored:
        arrays = {
            "buckets": self.buckets,
            "peak thresholds": self.peak_thresholds,
            "bias": self.bias,
            **{f"gates/{view}": self.task_gates[:, place] for place, view in enumerate(GATED)},
            **{f"weights/{view}": weights for view, weights in self.by_view.items()},
        }
        description: dict[str, Any] = {
            "kind": "default",
            "vectors_sha256": self.table.checksum,
            "words": self.words,
            "trait_gates": by_name(self.trait_gates, (TRAITS, GATED)),
            "peak_gain": float(self.peak_gain),
            "tempering_power": float(self.tempering_power),
            "threshold": self.threshold,
        }
        if self.tone_axes is not None:
            arrays["tone axes"] = self.tone_axes
        if self.judge is not None and self.probes is not None:
            judge_arrays, description["judge"] = self.judge.stored()
            arrays |= judge_arrays | {f"probes/{name}": each for name, each in self.probes.items()}
        return Stored(arrays, description)

    @classmethod
    def restore(cls, stored: Stored) -> Self:
        arrays, description = stored
        if description["vectors_sha256"] != wordllama_table().checksum:
            raise InputError(
                "the installed word vectors are not those that the model was fitted with: "
                "reinstall fewlabel and wordllama, or train it again"
            )

        def folder(name: str) -> dict[str, np.ndarray]:
            return {n.removeprefix(name): a for n, a in arrays.items() if n.startswith(name)}

        judge = description.get("judge")
        return cls(
            table=wordllama_table(),
            words=description["words"],
            buckets=arrays["buckets"],
            trait_gates=from_names(description["trait_gates"], (TRAITS, GATED)),
            task_gates=np.column_stack([arrays[f"gates/{view}"] for view in GATED]),
            by_view=folder("weights/"),
            peak_thresholds=arrays["peak thresholds"],
            peak_gain=description["peak_gain"],
            bias=arrays["bias"],
            tempering_power=description["tempering_power"],
            threshold=description.get("threshold"),
            probes=folder("probes/"),
            judge=judge and Judge.restore(Stored(arrays, judge)),
            tone_axes=arrays.get("tone axes"),
        )

    def _with_peaks(self, scores: np.ndarray, norms: np.ndarray) -> np.ndarray:
        peaks = anp.maximum(scores - norms[:, None] * self.peak_thresholds, 0)
        return scores + self.peak_gain * peaks


class _Reading:
    """A batch of documents as a classifier sees them."""

    def __init__(
        self, weights: DefaultWeights, counts: WordCounts, embeddings: np.ndarray | None
    ) -> None:
        self._weights, self._counts, self._embeddings = weights, counts, embeddings
        self.lexicon = Lexicon.of(counts, weights.table)
        self._known = positions(counts.words, places_of(weights.words))
        # Not BLAS, whose rounding depends on the batch and whose idle threads hold the cores.
        by_trait = anp.einsum("wt,tv->wv", self.lexicon.traits, weights.trait_gates)
        self._gates = anp.exp(by_trait + weights.task_gates[self._known]).astype(np.float32)
        self._values = damp(counts.matrix)
        self._scales = document_scales(self._values, self.lexicon, self._gates)
        ngrams, rows = self.lexicon.ngrams, np.full(BUCKETS, len(weights.buckets), np.int32)
        rows[weights.buckets] = np.arange(len(weights.buckets))
        parts = (ngrams.data, rows[ngrams.indices], ngrams.indptr)
        self._ngrams = csr_array(parts, shape=(ngrams.shape[0], len(weights.buckets) + 1))

    def terms(
        self,
        by_view: dict[str, np.ndarray],
        bias: np.ndarray,
        sharpen: Callable[[np.ndarray, np.ndarray], np.ndarray] = lambda scores, _: scores,
    ) -> tuple[list[WordTerm], dict[str, np.ndarray]]:
        directions, vectors = by_view["vectors"].T, self.lexicon.vectors
        directions = anp.reshape(anp.ravel(directions), directions.shape)  # in C order
        by_token = anp.einsum("td,kd->tk", vectors.table, directions.astype(np.float32))
        scores = self._gates[:, :1] * sharpen(product(vectors.tokens, by_token), self.lexicon.norms)
        if "tone" in by_view and self._weights.tone_axes is not None:
            tones = self.lexicon.tones(self._weights.tone_axes)
            scores = scores + anp.einsum("wt,tk->wk", tones, by_view["tone"]).astype(np.float32)
        tables = (
            scores,
            self._gates[:, 1:] * by_view["words"][self._known],
            product(self._ngrams, by_view["ngrams"]),
        )
        wordless = {"baseline": bias}
        if "encoder" in by_view:
            wordless["encoder"] = self._embeddings @ by_view["encoder"]
        pairs = zip(self._scales, tables, strict=True)
        return [WordTerm(self._values, *pair) for pair in pairs], wordless

    def judge(self, scoring: Scoring) -> Judgement:
        judge, probes = self._weights.judge, self._weights.probes
        assert judge is not None and probes is not None
        probed = held(Scoring(self._counts, *self.terms(probes, probes["bias"])).sums)
        present = with_values(self._values, np.ones_like(self._values.data))
        measures = present @ word_measures(judge, self.lexicon, self._known)
        vectors = self.lexicon.vectors
        summed = multiply(self._values, (vectors.tokens @ vectors.table) * held(self._gates)[:, :1])
        return judge_texts(judge, scoring, TextSums(probed, measures, summed))
