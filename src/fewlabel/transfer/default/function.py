"""The default g, and its form in a g file."""

from dataclasses import dataclass
from typing import Any

import autograd.numpy as anp
import numpy as np

from fewlabel.errors import InputError
from fewlabel.text.vectors import VectorTable, wordllama_table
from fewlabel.transfer.default.feedback import column_lengths, feedback
from fewlabel.transfer.default.large import fit_products
from fewlabel.transfer.default.margin import fit_kernel
from fewlabel.transfer.default.parameters import AXES, Parameters, by_name, from_names, untrained
from fewlabel.transfer.default.propagation import learn_from_pile
from fewlabel.transfer.default.signs import balance, signs
from fewlabel.transfer.default.space import Space
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.default.weights import DefaultWeights
from fewlabel.transfer.interface import Examples

# The most documents for which the kernel is built. The pile fills what the examples leave.
KERNEL_LIMIT = 2_500


@dataclass(frozen=True, eq=False)
class DefaultG:
    parameters: Parameters

    @property
    def table(self) -> VectorTable:
        return wordllama_table()

    def fit(self, examples: Examples) -> DefaultWeights:
        return apply_g(self.parameters, Statistics(examples, self.table))

    def to_dict(self) -> dict[str, Any]:
        parts = {part: by_name(self.parameters[part].round(5), AXES[part]) for part in AXES}
        return {"format_version": 2, "kind": "default", "parameters": parts}

    @classmethod
    def from_dict(cls, content: dict[str, Any]) -> "DefaultG":
        """An input that the file lacks counts for nothing, and a whole part is as untrained."""
        try:
            parts = content["parameters"]
            if not parts:
                raise ValueError("it has no parameters")
            return cls(untrained() | {part: from_names(parts[part], AXES[part]) for part in parts})
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"the g file is damaged or from a later release ({error}); "
                "copy it again, or upgrade fewlabel"
            ) from error


def apply_g(g: Parameters, statistics: Statistics) -> DefaultWeights:
    """A task's classifier. Training differentiates this very function."""
    space = Space(g, statistics)
    duals, offsets = _duals(g, space)
    by_view, bias = space.classifier(duals)
    lean, gain, threshold = statistics.decide(g, "vectors")
    # Many examples say more about a class than its nearest words do.
    fade = 1 / (1 + statistics.n_labelled / statistics.n_classes / 32)
    vectors = by_view["vectors"] - anp.mean(by_view["vectors"], axis=1, keepdims=True)
    towards_words = fade * lean * feedback(vectors, statistics.table)
    vectors = vectors + towards_words
    middle = statistics.members @ (1 / statistics.class_sizes) / statistics.n_classes
    bias = bias + offsets - middle @ space.vectors[: len(middle)] @ towards_words
    if statistics.embeddings is not None:
        bias = bias - statistics.embeddings.mean(axis=0) @ by_view["encoder"]
    by_view["vectors"] = vectors
    by_view["words"] = _with_zero_row(by_view["words"] / space.gates[:, 1:])
    by_view["ngrams"] = _with_zero_row(by_view["ngrams"])
    return DefaultWeights(
        table=statistics.table,
        words=statistics.words,
        buckets=statistics.buckets,
        trait_gates=space.trait_gates,
        task_gates=_with_zero_row(space.task_gates),
        by_view=by_view,
        peak_thresholds=(0.15 * anp.exp(threshold) * column_lengths(vectors)).astype(np.float32),
        peak_gain=(fade * gain).astype(np.float32),
        bias=bias,
        tempering_power=anp.minimum(statistics.decide(g, "tempering"), 0.7),
    )


def _duals(g: Parameters, space: Space) -> tuple[np.ndarray, np.ndarray]:
    """Duals and a bias: a document's scores are its kernel row times the duals, plus the bias."""
    statistics = space.statistics
    m, sizes = statistics.n_labelled, statistics.log_sizes
    by_size = statistics.decide(g, "noise by size") * 2 * np.tanh(sizes / 2)
    by_class = statistics.decide(g, "noise") + space.with_encoder["noise"] + by_size
    noise = anp.exp(by_class)[statistics.labels] / statistics.weights
    if m > KERNEL_LIMIT:
        fit = fit_products(space.kernel_times, noise, statistics.members)
    else:
        kernel = space.kernel()
        fit = fit_kernel(kernel[:m, :m], noise, statistics.members)
    task_signs = signs(statistics, fit)
    duals, offsets = fit.duals, balance(g, statistics, fit)
    sharpness = g["sharpness"] @ task_signs + space.with_encoder["sharpness"]
    prior = statistics.decide(g, "size prior") * sizes
    if statistics.n_documents > m:
        pile = learn_from_pile(g, space, kernel, noise, duals, offsets, task_signs)
        duals, offsets, prior = pile.duals, pile.offsets, prior + pile.prior
        sharpness += statistics.of_task["pile"] * (g["pile sharpness"] @ pile.signs)
    return duals * anp.exp(sharpness), offsets * anp.exp(sharpness) + prior


def _with_zero_row(table: np.ndarray) -> np.ndarray:
    return anp.concatenate([table.astype(np.float32), np.zeros((1, table.shape[1]), np.float32)])
