"""Soft labels for the unlabelled pile, and the fit that learns from them."""

from typing import NamedTuple

import autograd.numpy as anp
import numpy as np

from fewlabel.transfer.default.feedback import feedback
from fewlabel.transfer.default.graph import diffuse
from fewlabel.transfer.default.margin import fit_kernel
from fewlabel.transfer.default.parameters import GRAPHS, Parameters
from fewlabel.transfer.default.signs import balance
from fewlabel.transfer.default.space import INTERCEPT, Space
from fewlabel.transfer.gradients import held, invert, log_softmax


class PileFit(NamedTuple):
    duals: np.ndarray  # over the examples and the pile
    offsets: np.ndarray
    prior: np.ndarray  # from the classes' shares of the pile
    signs: np.ndarray  # the task's, and three of the pile's soft labels


def learn_from_pile(
    g: Parameters,
    space: Space,
    kernel: np.ndarray,
    noise: np.ndarray,
    duals: np.ndarray,
    offsets: np.ndarray,
    signs: np.ndarray,
) -> PileFit:
    """`noise`, `duals` and `offsets` are those of the fit to the examples alone."""
    statistics = space.statistics
    members, (m, n_classes) = statistics.members, duals.shape
    direct = _standardise(kernel[m:, :m] @ duals + offsets)
    guesses = anp.exp(log_softmax(2 * held(direct)))
    shares = guesses.mean(axis=0) + 1e-6
    signs = np.append(signs, 4 * (1 + shares @ np.log(shares) / np.log(n_classes)))  # their skew

    nearness = space.kernel(anp.exp(statistics.decide(g, "graph views")))
    pile_noise = anp.exp(anp.mean(anp.log(noise)) + statistics.decide(g, "pile noise"))
    round_noise = anp.diag(anp.concatenate([noise, pile_noise[0] * np.ones(len(direct))]))
    votes = g["votes"] * anp.exp(space.with_encoder["votes"]) + signs @ g["votes by task"] / 2
    topic_weights = anp.exp(statistics.decide(g, "topics"))
    smoothed, latest = np.zeros(1), duals
    by_pile, log_shares = np.zeros((1, n_classes)), np.zeros(n_classes)
    for graph in range(len(GRAPHS)):
        topics = topic_weights[graph] * _topic_kernel(space, latest)
        smoothed, density = diffuse(g["graph"][graph], nearness + topics, smoothed, members)
        on_graph = smoothed[:, :m] + INTERCEPT
        fit = fit_kernel(on_graph[:m], noise * anp.exp(g["graph noise"]), members)
        by_graph = _standardise(on_graph[m:] @ fit.duals + balance(g, statistics, fit))
        mixed = kernel + topics + anp.exp(g["graph in rounds"]) * smoothed
        inverse = invert(mixed + round_noise)
        for vote in votes[graph]:
            scores = vote[0] * direct + vote[1] * by_graph + vote[2] * by_pile
            soft = anp.exp(log_softmax(scores + vote[3] * log_shares))
            log_shares = anp.log((anp.sum(soft, axis=0) + 1) / (len(soft) / n_classes + 1))
            labels = anp.concatenate([members, soft])
            # Ridge regression scores each document by all the others, so none confirms itself.
            latest = inverse @ labels
            by_pile = _standardise((labels - latest / anp.diag(inverse)[:, None])[m:])

    sureness = anp.sum(soft**2, axis=1)
    doubts = anp.stack([sureness - 0.5, density[m:], soft @ log_shares], axis=1)
    noise = anp.concatenate([noise, pile_noise[1] * anp.exp(doubts @ g["pile doubt"])])
    with_pile = fit_kernel(kernel, noise, labels).duals
    agreement = anp.mean(anp.sum(soft * guesses, axis=1))
    signs = anp.concatenate([signs, anp.stack([anp.mean(sureness), agreement]) - 0.5])
    trust = (1 + anp.tanh(g["pile trust"] @ signs / 2)) / 2
    trust *= np.tanh(len(soft) / (3 * n_classes))  # a handful of texts has no structure to find
    return PileFit(
        trust * with_pile + (1 - trust) * anp.concatenate([duals, np.zeros(soft.shape)]),
        (1 - trust + trust * g["pile prior"][1]) * offsets,
        trust * g["pile prior"][0] * log_shares,
        signs,
    )


def _topic_kernel(space: Space, duals: np.ndarray) -> np.ndarray:
    """Inner products of the documents' vectors, within the span of the classes' nearest words."""
    directions = held(space.vectors[: len(duals)].T @ duals)
    topics = feedback(directions - directions.mean(axis=1, keepdims=True), space.statistics.table)
    axes, strengths, _ = np.linalg.svd(topics, full_matrices=False)
    places = space.vectors @ (axes * np.tanh(20 * strengths / (strengths[0] + 1e-12)))
    return (space.shares["vectors"] * places) @ places.T


def _standardise(scores: np.ndarray) -> np.ndarray:
    centred = scores - anp.mean(scores, axis=1, keepdims=True)
    return centred / anp.sqrt(anp.mean(centred**2) + 1e-6)
