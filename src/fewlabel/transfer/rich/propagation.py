"""Soft labels for the unlabelled pile, and the ridge regression that learns from them."""

import autograd.numpy as anp
import numpy as np
from autograd.tracer import getval

from fewlabel.transfer.rich.gradients import invert
from fewlabel.transfer.rich.parameters import Parameters
from fewlabel.transfer.rich.ridge import Ridge, solve_directly
from fewlabel.transfer.rich.space import INTERCEPT
from fewlabel.transfer.rich.statistics import TASK_STATISTICS

_NEIGHBOURS = 6


def learn_from_pile(
    g: Parameters, kernel: np.ndarray, ridge: Ridge, duals: np.ndarray, signs: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """New duals over examples and pile, the pile's log class shares, and how sure its labels are.

    `ridge` and `duals` are the regression on the examples alone.
    """
    m, n_classes = ridge.targets.shape
    task = signs[: len(TASK_STATISTICS)]
    smoothed, density = _smooth(g["graph"], kernel)
    graph_ridge = Ridge(ridge.targets, ridge.noise / anp.mean(ridge.noise) * anp.exp(g["graph"][2]))
    direct = _standardise(kernel[m:, :m] @ duals)
    by_graph = _standardise(smoothed[m:, :m] @ solve_directly(smoothed[:m, :m], graph_ridge)[0])

    pile_noise = anp.mean(ridge.noise) * anp.exp(g["pile noise"] @ task)
    noise = anp.concatenate([ridge.noise, pile_noise[0] * np.ones(len(kernel) - m)])
    inverse = invert(kernel + anp.diag(noise))
    votes = g["votes"] + g["votes by shots"] * task[TASK_STATISTICS.index("shots")] / 2
    by_pile, log_shares = np.zeros((1, n_classes)), np.zeros(n_classes)
    for vote, sharpness in zip(votes, anp.exp(g["vote sharpness"] @ signs / 2), strict=True):
        scores = sharpness * (vote[0] * direct + vote[1] * by_graph + vote[2] * by_pile)
        soft = anp.exp(log_softmax(scores + vote[3] * log_shares))
        log_shares = anp.log((anp.sum(soft, axis=0) + 1) / (len(soft) / n_classes + 1))
        targets = anp.concatenate([ridge.targets, soft - 1 / n_classes])
        # Each document is scored by all the others, so it cannot confirm its own label.
        by_pile = _standardise((targets - inverse @ targets / anp.diag(inverse)[:, None])[m:])

    sureness = anp.sum(soft**2, axis=1)
    doubts = anp.stack([sureness - 0.5, density[m:], soft @ log_shares], axis=1)
    noise = anp.concatenate([ridge.noise, pile_noise[1] * anp.exp(doubts @ g["pile doubt"])])
    pile_duals = invert(kernel + anp.diag(noise)) @ targets
    trust = (1 + anp.tanh(g["pile trust"] @ signs / 2)) / 2
    alone = anp.concatenate([duals, np.zeros((len(soft), n_classes))])
    agreement = anp.mean(anp.sum(soft * anp.exp(log_softmax(2 * direct)), axis=1))
    certainty = anp.stack([anp.mean(sureness), agreement]) - 0.5
    return trust * pile_duals + (1 - trust) * alone, trust * log_shares, certainty


def log_softmax(scores: np.ndarray) -> np.ndarray:
    scores = scores - getval(scores).max(axis=1, keepdims=True)
    return scores - anp.log(anp.sum(anp.exp(scores), axis=1, keepdims=True))


def _smooth(graph: np.ndarray, kernel: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The kernel after documents have diffused along a nearest-neighbour graph; log degrees."""
    cosines, identity = _cosines(kernel), np.eye(len(kernel))
    others = cosines - 2 * identity
    rank = min(_NEIGHBOURS, len(kernel) - 1)
    cut = np.partition(getval(others), -rank, axis=1)[:, -rank, None]
    # A ramp, since rounding would decide a tie at a sharp cut.
    near = np.clip(1 + (getval(others) - cut) / 0.01, 0, 1)
    edges = near * (anp.maximum(others, 0) + 1e-3) ** anp.exp(graph[0])
    edges = edges + edges.T
    degrees = anp.sum(edges, axis=1)
    reach = (1 + anp.tanh(graph[1] / 2)) / 2
    diffusion = invert(identity - reach * edges / anp.sqrt(degrees[:, None] * degrees))
    smoothed = _cosines(diffusion @ cosines @ diffusion) + INTERCEPT
    return smoothed, anp.log(degrees / anp.mean(degrees))


def _cosines(kernel: np.ndarray) -> np.ndarray:
    """Between documents, seen from their mean."""
    means = anp.mean(kernel, axis=1)
    centred = kernel - means - (means - anp.mean(means))[:, None]
    scales = (anp.abs(anp.diag(centred)) + 1e-4) ** -0.5
    return scales[:, None] * centred * scales


def _standardise(scores: np.ndarray) -> np.ndarray:
    centred = scores - anp.mean(scores, axis=1, keepdims=True)
    return centred / anp.sqrt(anp.mean(centred**2) + 1e-6)
