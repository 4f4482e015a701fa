"""A task's documents as points: their views side by side, each with the share that g gives it."""

from functools import cached_property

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
from fewlabel.transfer.default.views import DenseView, SparseView, View
from fewlabel.transfer.gradients import held, product, sigmoid

INTERCEPT = 10.0  # the square of a constant feature
_NEEDS_NO_LABELS = ~np.isin(WORD_STATISTICS, ["purity", "examples", "clashes", "named"])
_TYPICAL_SPREAD = 0.75  # of an encoder's vectors about their mean


class Space:
    def __init__(self, g: Parameters, statistics: Statistics) -> None:
        self.statistics = statistics
        lexicon, values = statistics.lexicon, statistics.values
        self.trait_gates = statistics.decide(g, "trait gates")
        by_statistic = statistics.decide(g, "task gates")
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
        effects = statistics.decide(g, "encoder") * (statistics.embeddings is not None)
        self.with_encoder = dict(zip(ENCODER_EFFECTS, effects, strict=True))
        self.log_noise = statistics.decide(g, "noise") + self.with_encoder["noise"]
        if statistics.embeddings is not None:
            self._add_encoder(statistics.embeddings, sigmoid(self.with_encoder["share"]))
        self.shares = {name: share.astype(np.float32) for name, share in self.shares.items()}

    @cached_property
    def kernel(self) -> np.ndarray:
        """Documents × documents."""
        return self.emphasised_kernel(np.ones(len(WORD_VIEWS)))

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
            products += shares["encoder"] * self.views["encoder"].kernel
        scales = (products.diagonal() + 1e-4) ** -0.5
        return scales[:, None] * products * scales

    def emphasised_kernel(self, emphasis: np.ndarray) -> np.ndarray:
        """The kernel with each word view's share multiplied by its `emphasis`."""
        factors = dict(zip(WORD_VIEWS, emphasis.astype(np.float32), strict=True))
        parts = (self.shares[n] * factors.get(n, 1) * view.kernel for n, view in self.views.items())
        return sum(parts, np.zeros(1, np.float32)).astype(np.float64) + INTERCEPT

    def classifier(self, duals: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Each view's weights, and the bias, of the classifier that `duals` stand for."""
        duals = duals.astype(np.float32)
        if missing := self.statistics.n_documents - len(duals):  # a pile that was not learned from
            duals = anp.concatenate([duals, np.zeros((missing, duals.shape[1]), np.float32)])
        weights = {n: self.shares[n] * view.weights(duals) for n, view in self.views.items()}
        return weights, INTERCEPT * anp.sum(duals.astype(np.float64), axis=0)

    def as_tables(self, by_view: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        """Weights as DefaultWeights has them, which applies the words' gates itself."""
        words, ngrams = by_view["words"] / self.gates[:, 1:], by_view["ngrams"]
        return by_view | {"words": with_zero_row(words), "ngrams": with_zero_row(ngrams)}

    def encoder_shift(self, by_view: dict[str, np.ndarray]) -> np.ndarray:
        """What the bias must lose, as the fit saw an encoder's vectors about their mean."""
        embeddings = self.statistics.embeddings
        return np.zeros(1) if embeddings is None else embeddings.mean(axis=0) @ by_view["encoder"]

    def kernel_times(self, duals: np.ndarray) -> np.ndarray:
        """`kernel @ duals`, in time and memory linear in the documents."""
        weights, bias = self.classifier(duals)
        parts = (view.scores(weights[name]) for name, view in self.views.items())
        return sum(parts, bias.astype(np.float32))

    def _add_encoder(self, embeddings: np.ndarray, share: np.ndarray) -> None:
        # Encoders differ widely in how far apart they put two texts.
        spread = max(float(embeddings.var(axis=0).sum()), 0.02)
        self.views["encoder"] = DenseView(embeddings - embeddings.mean(axis=0))
        self.shares = {name: each * (1 - share) for name, each in self.shares.items()}
        self.shares["encoder"] = share * _TYPICAL_SPREAD / spread


def with_zero_row(table: np.ndarray) -> np.ndarray:
    return anp.concatenate([table.astype(np.float32), np.zeros((1, table.shape[1]), np.float32)])
