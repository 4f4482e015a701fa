"""A task's documents as points: their views side by side, each with the share that g gives it."""

import autograd.numpy as anp
import numpy as np

from fewlabel.transfer.default.lexicon import document_scales
from fewlabel.transfer.default.parameters import ENCODER_EFFECTS, WORD_VIEWS, Parameters
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.default.views import DenseView, SparseView, View
from fewlabel.transfer.gradients import product, sigmoid

INTERCEPT = 10.0  # the square of a constant feature
_TYPICAL_SPREAD = 0.75  # of an encoder's vectors about their mean


class Space:
    def __init__(self, g: Parameters, statistics: Statistics) -> None:
        self.statistics = statistics
        lexicon, values = statistics.lexicon, statistics.values
        self.trait_gates = statistics.decide(g, "trait gates")
        self.task_gates = statistics.of_words @ statistics.decide(g, "task gates")
        self.gates = anp.exp(lexicon.traits @ self.trait_gates + self.task_gates).astype(np.float32)
        scales = document_scales(values, lexicon, self.gates)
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
        if statistics.embeddings is not None:
            self._add_encoder(statistics.embeddings, sigmoid(self.with_encoder["share"]))
        self.shares = {name: share.astype(np.float32) for name, share in self.shares.items()}

    def kernel(self, emphasis: np.ndarray | None = None) -> np.ndarray:
        """Documents × documents, with each word view's share multiplied by its `emphasis`."""
        factors = {} if emphasis is None else dict(zip(WORD_VIEWS, emphasis, strict=True))
        parts = (self.shares[n] * factors.get(n, 1) * view.kernel for n, view in self.views.items())
        return sum(parts, np.zeros(1, np.float32)).astype(np.float64) + INTERCEPT

    def classifier(self, duals: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Each view's weights, and the bias, of the classifier that `duals` stand for."""
        duals = duals.astype(np.float32)
        weights = {n: self.shares[n] * view.weights(duals) for n, view in self.views.items()}
        return weights, INTERCEPT * anp.sum(duals.astype(np.float64), axis=0)

    def kernel_times(self, duals: np.ndarray) -> np.ndarray:
        """`kernel() @ duals`, in time and memory linear in the documents."""
        weights, bias = self.classifier(duals)
        parts = (view.scores(weights[name]) for name, view in self.views.items())
        return sum(parts, bias.astype(np.float32))

    def _add_encoder(self, embeddings: np.ndarray, share: np.ndarray) -> None:
        # Encoders differ widely in how far apart they put two texts.
        spread = max(float(embeddings.var(axis=0).sum()), 0.02)
        self.views["encoder"] = DenseView(embeddings - embeddings.mean(axis=0))
        self.shares = {name: each * (1 - share) for name, each in self.shares.items()}
        self.shares["encoder"] = share * _TYPICAL_SPREAD / spread
