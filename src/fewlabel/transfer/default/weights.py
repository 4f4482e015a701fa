"""The classifier that the default g fits: weights for each view's features."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import autograd.numpy as anp
import numpy as np

from fewlabel.errors import InputError
from fewlabel.text.columns import blocks
from fewlabel.text.ngrams import BUCKETS
from fewlabel.text.sparse import from_parts, multiply, scale_rows, with_values
from fewlabel.text.vectors import VectorTable, wordllama_table
from fewlabel.text.words import WordCounts, places_of, positions
from fewlabel.transfer.default.judge import Judge
from fewlabel.transfer.default.lexicon import (
    GATED,
    TRAITS,
    Lexicon,
    as_rows,
    damp,
    embed,
    scales_from,
)
from fewlabel.transfer.default.parameters import by_name, from_names
from fewlabel.transfer.default.text_signs import TextSums, judge_texts, word_measures
from fewlabel.transfer.default.word_cache import Tables, WordCache
from fewlabel.transfer.gradients import held, product
from fewlabel.transfer.interface import Stored
from fewlabel.transfer.scoring import Judgement, Scoring, SeveralScoring, WordTerm

_WORDS_AT_ONCE = 16_000  # their arrays stay in the processor's cache
_BLOCKS_KEPT = 8


@dataclass(frozen=True, eq=False)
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
        batch = _Batch(self, counts, embeddings)
        parts = (counts, batch.term, _wordless(self.by_view, self.bias, embeddings))
        if self.threshold is not None:
            return SeveralScoring(*parts, batch.is_plain, self.threshold)
        judge = None if self.judge is None else batch.judge
        return Scoring(*parts, self.tempering_power, batch.is_plain, judge)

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

    @cached_property
    def _memory(self) -> _Memory:
        rows = np.full(BUCKETS, len(self.buckets), np.min_scalar_type(len(self.buckets)))
        rows[self.buckets] = np.arange(len(self.buckets))
        axes = [] if self.tone_axes is None else [self.tone_axes[0], self.tone_axes[1]]
        directions = as_rows(anp.concatenate([self.by_view["vectors"], *axes], axis=1))
        return _Memory(places_of(self.words), rows, directions, WordCache(), WordCache())


class _Memory(NamedTuple):
    """What a classifier keeps from one batch to the next. None of it changes an answer."""

    word_rows: dict[str, int]
    bucket_rows: np.ndarray
    directions: np.ndarray  # a row for each class, and then for each axis of tone
    for_scores: WordCache
    for_judge: WordCache


class _Words:
    """What some words add to a document, each by itself."""

    def __init__(self, weights: DefaultWeights, words: list[str], lexicon: Lexicon) -> None:
        self._weights, self.words, self.lexicon = weights, words, lexicon
        self._known = positions(words, weights._memory.word_rows)
        by_trait = anp.einsum(
            "wt,tv->wv", lexicon.traits, weights.trait_gates
        )  # BLAS rounds by batch
        self._gates = anp.exp(by_trait + weights.task_gates[self._known]).astype(np.float32)
        ngrams = lexicon.ngrams
        rows = weights._memory.bucket_rows.take(ngrams.indices)
        self._ngrams = from_parts(ngrams.data, rows, ngrams.indptr, len(weights.buckets) + 1)
        along, n_classes = lexicon.along(weights._memory.directions), len(weights.bias)
        self._scores, self._tones = along[:, :n_classes], lexicon.own_tones(along[:, n_classes:])

    def for_scores(self) -> Tables:
        weights, lexicon, scores = self._weights, self.lexicon, self._scores
        peaks = anp.maximum(scores - lexicon.norms[:, None] * weights.peak_thresholds, 0)
        by_view = self._by_view(scores + weights.peak_gain * peaks, weights.by_view)
        return by_view, lexicon.is_plain, *lexicon.sizes(self._gates)

    def for_judge(self, judge: Judge, probes: dict[str, np.ndarray]) -> Tables:
        by_view = self._by_view(self.lexicon.along(as_rows(probes["vectors"])), probes)
        return held(by_view), word_measures(judge, self.lexicon, self._known), held(self._gates)

    def _by_view(self, of_vectors: np.ndarray, by_view: dict[str, np.ndarray]) -> np.ndarray:
        """Words × views × classes."""
        of_vectors = self._gates[:, :1] * of_vectors
        if "tone" in by_view:
            tones = anp.einsum("wt,tk->wk", self._tones, by_view["tone"])
            of_vectors = of_vectors + tones.astype(np.float32)
        of_words = self._gates[:, 1:] * by_view["words"][self._known]
        parts = [of_vectors, of_words, product(self._ngrams, by_view["ngrams"])]
        return anp.concatenate([part[:, None] for part in parts], axis=1)


class _Batch:
    """Documents as a classifier sees them."""

    def __init__(
        self, weights: DefaultWeights, counts: WordCounts, embeddings: np.ndarray | None
    ) -> None:
        self._weights, self._counts, self._embeddings = weights, counts, embeddings
        self._read: list[_Words] = []  # the judge mostly lacks the words that the scores did
        by_view, self.is_plain, *sizes = weights._memory.for_scores.tables(
            counts, lambda words: self._tables(words, _Words.for_scores)
        )
        values = damp(counts.matrix)
        self.term = WordTerm(values, scales_from(values, *sizes), by_view)

    def judge(self, scoring: Scoring) -> Judgement:
        weights, values = self._weights, self.term.values
        judge, probes = weights.judge, weights.probes
        assert judge is not None and probes is not None
        by_view, measures, gates = weights._memory.for_judge.tables(
            self._counts, lambda words: self._tables(words, lambda w: w.for_judge(judge, probes))
        )
        probed = WordTerm(values, held(self.term.scales), by_view).sums()
        probed = sum(_wordless(probes, probes["bias"], self._embeddings).values(), probed)
        present = with_values(values, np.ones_like(values.data))
        words = self._counts.words
        is_read = self._read and self._read[0].words is words
        vectors = self._read[0].lexicon.vectors if is_read else embed(words, weights.table)
        summed = multiply(values, vectors.table, through=scale_rows(vectors.tokens, gates[:, 0]))
        return judge_texts(judge, scoring, TextSums(probed, multiply(present, measures), summed))

    def _tables(self, words: list[str], compute: Callable[[_Words], Tables]) -> Tables:
        weights, counts = self._weights, self._counts
        fitted = Lexicon.kept(counts, weights.table) if words is counts.words else None
        parts = [words] if fitted else blocks(words, _WORDS_AT_ONCE)
        if parts == [each.words for each in self._read]:
            found = list(map(compute, self._read))
        else:
            self._read, found = [], []
            for part in parts:
                read = _Words(weights, part, fitted or Lexicon.of_words(part, weights.table))
                found.append(compute(read))
                self._read += [read] * (len(parts) <= _BLOCKS_KEPT)
        return found[0] if len(found) == 1 else list(map(anp.concatenate, zip(*found, strict=True)))


def _wordless(
    by_view: dict[str, np.ndarray], bias: np.ndarray, embeddings: np.ndarray | None
) -> dict[str, np.ndarray]:
    if embeddings is None or "encoder" not in by_view:
        return {"baseline": bias}
    return {"baseline": bias, "encoder": embeddings @ by_view["encoder"]}
