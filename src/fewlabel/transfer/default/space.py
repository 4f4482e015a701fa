"""A task's documents as points: their views side by side, each with the share that g gives it."""

from functools import cached_property, reduce
from operator import add
from typing import Any

import autograd.numpy as anp
import numpy as np

from fewlabel.text.sparse import unit_rows
from fewlabel.transfer.default.lexicon import document_scales
from fewlabel.transfer.default.parameters import (
    ENCODER_EFFECTS,
    WORD_STATISTICS,
    WORD_VIEWS,
    Parameters,
)
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.default.suitability import suitability
from fewlabel.transfer.default.views import DenseView, SparseView, View
from fewlabel.transfer.gradients import held, precision, product, sigmoid

INTERCEPT = 10.0  # the square of a constant feature
_NEEDS_NO_LABELS = ~np.isin(WORD_STATISTICS, ["purity", "examples", "clashes", "named"])
_MANY_CLASSES = 35
_TYPICAL_SPREAD = 0.75  # of an encoder's vectors about their mean


class Space:
    def __init__(self, g: Parameters, statistics: Statistics) -> None:
        self.statistics = statistics
        lexicon, values = statistics.lexicon, statistics.values
        self.trait_gates = statistics.decide(g, "trait gates")
        # With dozens of classes, the words that cluster a pile are not those that part them.
        pile = statistics.of_task["pile"] / (1 + (statistics.n_classes / _MANY_CLASSES) ** 4)
        by_statistic = statistics.decide(g, "task gates", {"pile": pile})
        self.task_gates = statistics.of_words @ by_statistic
        self._unlabelled_gates = (statistics.of_words * _NEEDS_NO_LABELS) @ by_statistic[:, :1]
        self.gates = anp.exp(lexicon.traits @ self.trait_gates + self.task_gates).astype(np.float32)
        scales = document_scales(values, lexicon, self.gates)
        if statistics.n_names:  # a name is unlike a document
            by_view = anp.exp(statistics.is_name[:, None] * statistics.decide(g, "name scales"))
            scales = [each * by_view[:, v].astype(np.float32) for v, each in enumerate(scales)]
        sums = product(values, statistics.word_vectors * self.gates[:, :1])
        self.vectors = sums * scales[0][:, None]
        self.views: dict[str, View] = {
            "vectors": DenseView(self.vectors),
            "words": SparseView(values, scales[1], self.gates[:, 1]),
            "ngrams": SparseView(values, scales[2], statistics.ngram_weights, statistics.ngrams),
        }
        shares = anp.exp(statistics.decide(g, "views"))
        self.shares = dict(zip(WORD_VIEWS, shares / anp.sum(shares), strict=True))
        self.with_encoder: dict[str, Any] = dict.fromkeys(ENCODER_EFFECTS, 0.0)
        self.encoder_share = np.zeros(())
        if statistics.embeddings is not None:
            self._add_encoder(g, statistics.embeddings)
        if statistics.tone_axes is not None:
            self._add_tones(g, scales[0])
        self.log_noise = statistics.decide(g, "noise") + self.with_encoder["noise"]
        self.shares = {name: share.astype(np.float32) for name, share in self.shares.items()}

    @cached_property
    def kernel(self) -> np.ndarray:
        """Documents × documents."""
        return self.emphasised_kernel(np.ones(len(WORD_VIEWS))) + INTERCEPT

    @cached_property
    def cosines(self) -> np.ndarray:
        """Between documents, with no help from the labels: an example is as a text of the pile."""
        statistics = self.statistics
        gates = held(statistics.lexicon.traits @ self.trait_gates[:, :1] + self._unlabelled_gates)
        vectors = unit_rows(
            statistics.values @ (statistics.word_vectors * np.exp(gates, dtype=np.float32))
        )
        shares = {name: held(share) for name, share in self.shares.items()}
        products = (shares["vectors"] + shares["words"] / 2) * (vectors @ vectors.T)
        products += (shares["ngrams"] + shares["words"] / 2) * held(self.views["ngrams"].kernel)
        if "encoder" in shares:
            products += shares["encoder"] * held(self.views["encoder"].kernel)
        scales = (products.diagonal() + 1e-4) ** -0.5
        return scales[:, None] * products * scales

    def emphasised_kernel(self, emphasis: np.ndarray, encoder: float = 0) -> np.ndarray:
        """With the word views' shares times `emphasis`, and `encoder` added to that one's log.

        It has no intercept.
        """
        factors = dict(zip(WORD_VIEWS, emphasis.astype(np.float32), strict=True))
        factors["encoder"] = anp.exp(encoder).astype(np.float32)
        parts = (self.shares[n] * factors.get(n, 1) * view.kernel for n, view in self.views.items())
        return reduce(add, parts).astype(precision(self.statistics.n_documents))

    def classifier(self, duals: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Each view's weights, and the bias, of the classifier that `duals` stand for."""
        bias, duals = INTERCEPT * anp.sum(duals, axis=0, dtype=np.float64), duals.astype(np.float32)
        if missing := self.statistics.n_documents - len(duals):  # a pile that was not learned from
            duals = anp.concatenate([duals, np.zeros((missing, duals.shape[1]), np.float32)])
        return {n: view.weights(self.shares[n] * duals) for n, view in self.views.items()}, bias

    def as_tables(self, by_view: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        """Weights as DefaultWeights has them, which applies the words' gates itself."""
        words, ngrams = by_view["words"] / self.gates[:, 1:], by_view["ngrams"]
        tables = by_view | {"words": with_zero_row(words), "ngrams": with_zero_row(ngrams)}
        if "tone" in tables:
            tables["tone"] = by_view["tone"] * self._tone_scales[:, None]
        return tables

    def encoder_shift(self, by_view: dict[str, np.ndarray]) -> np.ndarray:
        """What the bias must lose, as the fit saw an encoder's vectors about their mean."""
        embeddings = self.statistics.embeddings
        return np.zeros(1) if embeddings is None else embeddings.mean(axis=0) @ by_view["encoder"]

    def _add_encoder(self, g: Parameters, embeddings: np.ndarray) -> None:
        statistics = self.statistics
        # Encoders differ widely in how far apart they put two texts.
        spread = max(float(embeddings.var(axis=0).sum()), 0.02)
        effects = statistics.decide(g, "encoder", suitability(statistics, spread))
        self.with_encoder = dict(zip(ENCODER_EFFECTS, effects, strict=True))
        self.encoder_share = share = sigmoid(self.with_encoder["share"])
        scales = anp.exp(statistics.is_name * self.with_encoder["in names"]).astype(np.float32)
        self.views["encoder"] = DenseView((embeddings - embeddings.mean(axis=0)) * scales[:, None])
        self.shares = {name: each * (1 - share) for name, each in self.shares.items()}
        self.shares["encoder"] = share * _TYPICAL_SPREAD / spread

    def _add_tones(self, g: Parameters, scales: np.ndarray) -> None:
        statistics = self.statistics
        log_shares, log_odds = g["tone shares"]
        log_odds = log_odds + statistics.decide(g, "tone odds", statistics.of_tones)
        self._tone_scales = anp.exp((log_shares - anp.logaddexp(0, -log_odds)) / 2)
        self._tone_scales = self._tone_scales.astype(np.float32)
        tones, is_name = statistics.tones * scales[:, None], statistics.is_name[:, None]
        # A name like "good" is far more extreme than any text of its class.
        of_names = anp.tanh(tones / 2) * anp.exp(statistics.decide(g, "tone in names"))
        tones = anp.where(is_name, of_names, tones).astype(np.float32)
        self.views["tone"], self.shares["tone"] = DenseView(tones * self._tone_scales), np.ones(())


def with_zero_row(table: np.ndarray) -> np.ndarray:
    table = table if table.dtype == np.float32 else table.astype(np.float32)
    return anp.concatenate([table, np.zeros((1, table.shape[1]), np.float32)])
