"""Documents after they have diffused along a graph of nearest neighbours."""

from typing import NamedTuple

import autograd.numpy as anp
import numpy as np

from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.gradients import held, invert

_NEIGHBOURS = 9


class Diffused(NamedTuple):
    cosines: np.ndarray
    density: np.ndarray  # each document's log degree
    flow: np.ndarray  # the landmarks' share of what each document reaches


def diffuse(
    settings: np.ndarray,
    kernel: np.ndarray,
    earlier: np.ndarray,
    statistics: Statistics,
    landmarks: np.ndarray,
) -> Diffused:
    """Neighbours are chosen by the kernel and by the `earlier` diffusion's cosines."""
    power, reach, towards_examples, memory = settings
    n, n_labelled, n_classes = len(kernel), statistics.n_labelled, statistics.n_classes
    # The centre lies between the examples' mean and the pile's, which one class may dominate.
    centre = (
        towards_examples * (np.arange(n) < n_labelled) / n_labelled + (1 - towards_examples) / n
    )
    cosines, identity = _cosines(kernel, centre), np.eye(n)
    closeness = cosines + memory * earlier - 9 * identity
    rank = max(1, min(_NEIGHBOURS, n // (n_classes + 1)))  # fewer than a class has members
    ranked = held(closeness)  # who is whose neighbour
    cut = np.partition(ranked, -rank, axis=1)[:, -rank, None]
    # A ramp, since rounding would decide a tie at a sharp cut.
    near = np.clip(1 + (ranked - cut) / 0.01, 0, 1)
    edges = near * (anp.maximum(closeness, 0) + 1e-3) ** anp.exp(power)
    edges = edges + edges.T
    degrees = anp.sum(edges, axis=1)
    scales = anp.sqrt((1 + anp.tanh(reach / 2)) / 2 / degrees)
    diffusion = invert(identity - scales[:, None] * edges * scales)
    reached = diffusion @ np.column_stack([landmarks, np.ones(n)])
    return Diffused(
        _cosines(diffusion @ cosines @ diffusion, centre),
        anp.log(degrees / anp.mean(degrees)),
        reached[:, 0] / reached[:, 1],
    )


def _cosines(kernel: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Between documents, seen from their mean under the weights `centre`."""
    means = kernel @ centre
    centred = kernel - means - (means - means @ centre)[:, None]
    scales = (anp.abs(anp.diag(centred)) + 1e-4) ** -0.5
    return scales[:, None] * centred * scales
