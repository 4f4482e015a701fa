"""Train the default g: the likelihood of held-out queries over many tasks, by Adam."""

from collections.abc import Iterable
from typing import NamedTuple

import autograd.numpy as anp
import numpy as np
from autograd import grad
from autograd.misc import flatten

from fewlabel.transfer.rich.function import RichG, classifier
from fewlabel.transfer.rich.parameters import Parameters, untrained
from fewlabel.transfer.rich.propagation import log_softmax
from fewlabel.transfer.rich.space import Space
from fewlabel.transfer.rich.statistics import Statistics

_OFF = -12.0
# Each part of g that can be left out: (parameter, place, the value at which it is held).
ABLATIONS = {
    "vectors": [("views", np.s_[0, 0], _OFF)],
    "words": [("views", np.s_[0, 1], _OFF)],
    "ngrams": [("views", np.s_[0, 2], _OFF)],
    "statistics": [("task gates", np.s_[:], 0.0)],
    "graph": [("votes", np.s_[:, 1], 0.0), ("votes by shots", np.s_[:, 1], 0.0)],
    "self-training": [("votes", np.s_[:, 2], 0.0), ("votes by shots", np.s_[:, 2], 0.0)],
}


class Episode(NamedTuple):
    """A task, with the rows of its queries (in the pile or after it) and their classes."""

    statistics: Statistics
    query_rows: np.ndarray
    query_labels: np.ndarray


def query_scores(g: Parameters, episode: Episode) -> np.ndarray:
    space = Space(g, episode.statistics)
    kernel = space.kernel()
    duals, bias = classifier(g, space, kernel)
    return kernel[episode.query_rows, : len(duals)] @ duals + bias


def loss(g: Parameters, episode: Episode) -> float:
    rows = np.arange(len(episode.query_labels))
    return -anp.mean(log_softmax(query_scores(g, episode))[rows, episode.query_labels])


def learn_rich_g(
    episodes: Iterable[Episode], steps: int, rate: float, decay: float, without: str | None = None
) -> RichG:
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
    return RichG(unflatten(position))
