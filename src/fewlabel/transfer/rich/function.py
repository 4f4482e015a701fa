"""The default g, and its form in a g file."""

from dataclasses import dataclass
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.tracer import getval

from fewlabel.errors import InputError
from fewlabel.text.vectors import vectors_checksum
from fewlabel.transfer.interface import Examples
from fewlabel.transfer.rich.confidence import signs
from fewlabel.transfer.rich.parameters import Parameters, untrained
from fewlabel.transfer.rich.propagation import learn_from_pile
from fewlabel.transfer.rich.ridge import Ridge, solve_directly, solve_iteratively
from fewlabel.transfer.rich.space import Space
from fewlabel.transfer.rich.statistics import Statistics
from fewlabel.transfer.rich.weights import RichWeights

FORMAT_VERSION = 1
# The most documents for which the kernel is built. The pile fills what the examples leave.
KERNEL_LIMIT = 2_500


@dataclass(frozen=True, eq=False)
class RichG:
    parameters: Parameters

    def fit(self, examples: Examples) -> RichWeights:
        examples = examples.head(max(len(examples.labels), KERNEL_LIMIT))
        space = Space(self.parameters, Statistics(examples))
        kernel = space.kernel() if len(examples.counts) <= KERNEL_LIMIT else None
        duals, bias = classifier(self.parameters, space, kernel)
        found = space.directions(duals)
        return RichWeights(
            words=examples.counts.words,
            trait_gates=space.trait_gates,
            task_gates=_with_zero_row(space.task_gates),
            word_weights=_with_zero_row(found.words),
            buckets=space.statistics.buckets,
            ngram_weights=_with_zero_row(found.ngrams),
            vector_weights=found.vectors,
            bias=found.bias + bias,
            vectors_sha256=vectors_checksum(),
            encoder_weights=None if examples.embeddings is None else found.encoder,
        )

    def to_dict(self) -> dict[str, Any]:
        numbers = {name: values.round(5).tolist() for name, values in self.parameters.items()}
        return {"format_version": FORMAT_VERSION, "kind": "rich", "parameters": numbers}

    @classmethod
    def from_dict(cls, content: dict[str, Any]) -> "RichG":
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


def classifier(
    g: Parameters, space: Space, kernel: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """Duals and a bias: a document's scores are its kernel row times the duals, plus the bias.

    Training differentiates this very function.
    """
    statistics = space.statistics
    labels, m, n = statistics.labels, statistics.n_labelled, statistics.n_seen
    log_sizes = np.log(statistics.class_sizes) - np.log(statistics.class_sizes).mean()
    noise = anp.exp(g["noise"] @ statistics.of_task + g["imbalance"][0] * log_sizes[labels])
    ridge = Ridge(np.eye(statistics.n_classes)[labels] - 1 / statistics.n_classes, noise)
    if kernel is None:
        duals, left_out = solve_iteratively(space.kernel_times, ridge)
    else:
        duals, left_out = solve_directly(kernel[:m, :m], ridge)
    task_signs = signs(statistics, getval(left_out))
    # A class with few examples gets faint scores.
    duals = duals * anp.exp(-g["imbalance"][1] * log_sizes)
    sharpness = g["sharpness"] @ task_signs
    bias = g["imbalance"][2] * log_sizes
    if kernel is not None and n > m:
        duals, log_shares, certainty = learn_from_pile(g, kernel[:n, :n], ridge, duals, task_signs)
        weight = statistics.of_task[-1]
        sharpness += weight * (g["pile sharpness"] @ anp.concatenate([task_signs, certainty]))
        bias += g["pile prior"] * log_shares
    return duals * anp.exp(sharpness), bias


def _with_zero_row(table: np.ndarray) -> np.ndarray:
    return np.pad(table.astype(np.float32, copy=False), ((0, 1), (0, 0)))
