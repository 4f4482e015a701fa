"""Train the default g: the loss on queries of many tasks, by Adam."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np
from autograd import grad
from autograd.misc import flatten

from fewlabel.text.vectors import wordllama_table
from fewlabel.text.words import WordCounts
from fewlabel.transfer.default.function import DefaultG, apply_g
from fewlabel.transfer.default.parameters import Parameters, untrained
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.gradients import log_softmax
from fewlabel.transfer.interface import Examples

_OFF = -12.0
# Each part of g that can be left out: (parameter, place, the value at which it is held).
ABLATIONS: dict[str, list[tuple[str, Any, float]]] = {
    "nothing": [],  # the control, trained for as many steps as the others
    "vectors": [("views", np.s_[0, 0], _OFF)],
    "words": [("views", np.s_[0, 1], _OFF)],
    "ngrams": [("views", np.s_[0, 2], _OFF)],
    "statistics": [("task gates", np.s_[:], 0.0)],
    "near-words": [("vectors", np.s_[:], 0.0), ("topics", np.s_[0], _OFF)],
    "graph": [
        ("votes", np.s_[..., 1], 0.0),
        ("votes by task", np.s_[:, 1], 0.0),
        ("graph in rounds", np.s_[:], _OFF),
    ],
    "self-training": [("votes", np.s_[..., 2], 0.0), ("votes by task", np.s_[:, 2], 0.0)],
}


class Episode(NamedTuple):
    examples: Examples
    queries: WordCounts
    answers: np.ndarray
    embeddings: np.ndarray | None = None  # of the queries


def loss(g: Parameters, episode: Episode) -> float:
    """Mostly the Brier score: the log loss alone lets a few hopeless queries set the confidence."""
    weights = apply_g(g, Statistics(episode.examples, wordllama_table()))
    logs = log_softmax(weights.score(episode.queries, episode.embeddings).scores)
    truth = np.eye(episode.examples.n_classes)[episode.answers]
    return anp.sum(2 * (anp.exp(logs) - truth) ** 2 - 0.1 * truth * logs) / len(truth)


def learn_default_g(
    episodes: Iterable[Episode], steps: int, rate: float, decay: float, without: str | None = None
) -> DefaultG:
    """One step an episode. `decay` pulls g towards its untrained values."""
    g = untrained()
    free = {name: np.ones_like(values) for name, values in g.items()}
    for name, place, value in ABLATIONS[without] if without else []:
        g[name][place], free[name][place] = value, 0
    start, unflatten = flatten(g)
    is_free = flatten(free)[0]
    position, mean, square = start, np.zeros_like(start), np.zeros_like(start)
    for step, episode in zip(range(1, steps + 1), episodes, strict=False):
        slope = flatten(grad(loss)(unflatten(position), episode))[0] + decay * (position - start)
        slope *= is_free / max(1.0, float(np.linalg.norm(slope)))
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        pace = rate * min(1, step / 20) * (1 - step / steps)
        position = position - pace * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-4)
    return DefaultG(unflatten(position))
