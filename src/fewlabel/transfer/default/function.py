"""The default g, and its form in a g file."""

from dataclasses import dataclass
from typing import Any

import autograd.numpy as anp
import numpy as np

from fewlabel.errors import InputError
from fewlabel.text.vectors import vectors_checksum
from fewlabel.transfer.default.confidence import balance, signs
from fewlabel.transfer.default.feedback import column_lengths, feedback
from fewlabel.transfer.default.large import fit_products
from fewlabel.transfer.default.margin import fit_kernel
from fewlabel.transfer.default.parameters import Parameters, for_an_encoder, untrained
from fewlabel.transfer.default.propagation import learn_from_pile
from fewlabel.transfer.default.space import Space
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.default.weights import DefaultWeights
from fewlabel.transfer.interface import Examples

FORMAT_VERSION = 1
# The most documents for which the kernel is built. The pile fills what the examples leave.
KERNEL_LIMIT = 2_500


@dataclass(frozen=True, eq=False)
class DefaultG:
    parameters: Parameters

    def fit(self, examples: Examples) -> DefaultWeights:
        statistics = Statistics(examples.head(max(len(examples.labels), KERNEL_LIMIT)))
        g = self.parameters if examples.embeddings is None else for_an_encoder(self.parameters)
        return apply_g(g, statistics)

    def to_dict(self) -> dict[str, Any]:
        numbers = {name: values.round(5).tolist() for name, values in self.parameters.items()}
        return {"format_version": FORMAT_VERSION, "kind": "rich", "parameters": numbers}

    @classmethod
    def from_dict(cls, content: dict[str, Any]) -> "DefaultG":
        if content.get("format_version") != FORMAT_VERSION:
            raise InputError("the g file has an unknown format version; upgrade fewlabel")
        try:
            return cls(
                {
                    name: np.asarray_chkfinite(content["parameters"][name], float).reshape(v.shape)
                    for name, v in untrained().items()
                }
            )
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"the g file is damaged ({error}); train or copy it again") from error


def apply_g(g: Parameters, statistics: Statistics) -> DefaultWeights:
    """A task's classifier. Training differentiates this very function."""
    space = Space(g, statistics)
    duals, bias = _duals(g, space)
    found = space.directions(duals)
    lean, gain, threshold = g["vectors"] @ statistics.inputs("vectors")
    # Many examples say more about a class than its nearest words do.
    fade = 1 / (1 + statistics.n_labelled / statistics.n_classes / 32)
    vectors = found.vectors - anp.mean(found.vectors, axis=1, keepdims=True)
    towards_words = fade * lean * feedback(vectors)
    vectors = vectors + towards_words
    middle = statistics.members @ (1 / statistics.class_sizes) / statistics.n_classes
    return DefaultWeights(
        words=statistics.words,
        trait_gates=space.trait_gates,
        task_gates=_with_zero_row(space.task_gates),
        word_weights=_with_zero_row(found.words),
        buckets=statistics.buckets,
        ngram_weights=_with_zero_row(found.ngrams),
        vector_weights=vectors,
        peak_thresholds=(0.15 * anp.exp(threshold) * column_lengths(vectors)).astype(np.float32),
        peak_gain=anp.array([fade * gain]).astype(np.float32),
        bias=found.bias + bias - middle @ space.vectors[: len(middle)] @ towards_words,
        tempering_power=anp.minimum(g["tempering"] @ statistics.inputs("tempering"), [0.7]),
        vectors_sha256=vectors_checksum(),
        encoder_weights=None if statistics.embeddings is None else found.encoder,
    )


def _duals(g: Parameters, space: Space) -> tuple[np.ndarray, np.ndarray]:
    """Duals and a bias: a document's scores are its kernel row times the duals, plus the bias."""
    statistics = space.statistics
    m, sizes = statistics.n_labelled, statistics.log_sizes
    by_size = g["noise by size"] * 2 * np.tanh(sizes / 2)
    noise = anp.exp(g["noise"] @ statistics.inputs("noise") + by_size)[statistics.labels]
    if m > KERNEL_LIMIT:
        fit = fit_products(space.kernel_times, noise, statistics.members)
    else:
        kernel = space.kernel()
        fit = fit_kernel(kernel[:m, :m], noise, statistics.members)
    task_signs = signs(statistics, fit)
    duals, offsets = fit.duals, balance(g, statistics, fit)
    sharpness = g["sharpness"] @ task_signs
    prior = g["size prior"] @ statistics.inputs("size prior") * sizes
    if statistics.n_documents > m:
        pile = learn_from_pile(g, space, kernel, noise, duals, offsets, task_signs)
        duals, offsets, prior = pile.duals, pile.offsets, prior + pile.prior
        sharpness += statistics.of_task["pile"] * (g["pile sharpness"] @ pile.signs)
    return duals * anp.exp(sharpness), offsets * anp.exp(sharpness) + prior


def _with_zero_row(table: np.ndarray) -> np.ndarray:
    return anp.concatenate([table.astype(np.float32), np.zeros((1, table.shape[1]), np.float32)])
