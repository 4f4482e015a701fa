"""Soft labels for the unlabelled pile, and the fit that learns from them."""

from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np

from fewlabel.transfer.default.feedback import feedback
from fewlabel.transfer.default.graph import diffuse
from fewlabel.transfer.default.margin import fit_kernel
from fewlabel.transfer.default.parameters import GRAPHS, Parameters
from fewlabel.transfer.default.signs import balance, left_out_signs
from fewlabel.transfer.default.space import INTERCEPT, Space
from fewlabel.transfer.default.strays import CatchAll, Nearness
from fewlabel.transfer.gradients import held, invert, log_softmax, sigmoid

_SHARE_STEPS = 2  # of expectation-maximisation, in each round


class SoftLabels(NamedTuple):
    labels: np.ndarray  # the pile × the classes and, last, no class
    stray_odds: list[np.ndarray]  # the log odds of having no class's topic, on each graph
    log_shares: np.ndarray  # of the classes, over even ones
    density: np.ndarray
    signs: dict[str, Any]


class PileFit(NamedTuple):
    duals: np.ndarray  # over the examples and the pile
    offsets: np.ndarray
    prior: np.ndarray  # from the classes' shares of the pile
    background: np.ndarray  # the duals of fitting no class
    soft: SoftLabels


def learn_from_pile(
    g: Parameters,
    space: Space,
    noise: np.ndarray,
    duals: np.ndarray,
    offsets: np.ndarray,
    signs: dict[str, Any],
    catch_all: CatchAll,
) -> PileFit:
    """`noise`, `duals`, `offsets` and `signs` are those of the fit to the examples alone."""
    statistics, (m, n_classes) = space.statistics, duals.shape
    direct = _standardise(space.kernel[m:, :m] @ duals + offsets)
    pile_noise = anp.exp(space.log_noise + statistics.decide(g, "pile noise"))
    round_noise = anp.concatenate([noise, pile_noise[0] * np.ones(len(direct))])
    soft = _label_softly(g, space, round_noise, duals, direct, signs, catch_all)
    of_texts = {
        "sureness": anp.sum(soft.labels**2, axis=1) - 0.5,
        "density": soft.density,
        "share": soft.labels[:, :-1] @ soft.log_shares,
        "stray": soft.labels[:, -1],
    }
    doubt = anp.exp(statistics.decide(g, "pile doubt", of_texts))
    noise = anp.concatenate([noise, pile_noise[1] * doubt])
    with_pile = fit_kernel(space.kernel, noise, _below(statistics.members, soft.labels)).duals
    trust = sigmoid(statistics.decide(g, "pile trust", soft.signs))
    trust *= np.tanh(len(direct) / (3 * n_classes))  # a handful of texts has no structure to find
    padded = anp.concatenate([duals, np.zeros(direct.shape)])
    by_shares, kept_offsets = statistics.decide(g, "pile shares", soft.signs), g["pile prior"][1]
    by_rarity = statistics.decide(g, "rarity", signs)[1]
    return PileFit(
        trust * with_pile[:, :-1] + (1 - trust) * padded,
        (1 - trust + trust * kept_offsets) * offsets,
        (trust * g["pile prior"][0] + by_shares) * soft.log_shares + by_rarity * catch_all.rarity,
        held(with_pile)[:, -1],
        soft,
    )


def _label_softly(
    g: Parameters,
    space: Space,
    noise: np.ndarray,
    duals: np.ndarray,
    direct: np.ndarray,
    signs: dict[str, Any],
    catch_all: CatchAll,
) -> SoftLabels:
    """Diffusion over a graph, then self-training, twice over. `direct` is the examples' vote."""
    statistics, (m, n_classes) = space.statistics, duals.shape
    guesses = anp.exp(log_softmax(2 * held(direct)))
    shares = guesses.mean(axis=0) + 1e-6
    signs = signs | {"skew": 4 * (1 + shares @ np.log(shares) / np.log(n_classes))}
    nearness = Nearness(statistics, space.cosines, catch_all)
    signs |= nearness.of_pile
    by_rarity = statistics.decide(g, "rarity", signs)[0] * catch_all.rarity
    takers = anp.concatenate([catch_all.chances, 1 - anp.sum(catch_all.chances, keepdims=True)])
    emphasis = anp.exp(statistics.decide(g, "graph views"))
    emphasised = space.emphasised_kernel(emphasis, space.with_encoder["in graph"])
    topic_weights = anp.exp(statistics.decide(g, "topics"))
    smoothed, stray_odds = np.zeros(1), []
    by_pile, log_shares, background = np.zeros((1, n_classes)), np.zeros(n_classes), np.zeros(1)
    for graph in range(len(GRAPHS)):
        topics = topic_weights[graph] * _topic_kernel(space, duals)
        found = diffuse(
            g["graph"][graph], emphasised + topics, smoothed, statistics, nearness.landmarks
        )
        smoothed, on_graph = found.cosines, found.cosines[:, :m] + INTERCEPT
        fit = fit_kernel(on_graph[:m], noise[:m] * anp.exp(g["graph noise"]), statistics.members)
        by_graph = _standardise(on_graph[m:] @ fit.duals + balance(g, statistics, fit))
        if not graph:  # whether neighbours share a class, as they don't when it is a tone
            gain = left_out_signs(statistics, fit)["separation"] - signs["separation"]
            signs["graph gain"] = np.tanh(3 * gain)

        of_texts = nearness.on_graph(smoothed, found.flow) | {
            "density": held(found.density)[m:],
            "direct": np.arcsinh(held(direct).max(axis=1)) - 1,
            "by graph": np.arcsinh(held(by_graph).max(axis=1)) - 1,
            "background": 4 * (background - background.mean()),
        }
        slopes = statistics.decide(g, "stray slopes", signs)[graph]
        level = statistics.decide(g, "stray level", signs)[graph]
        stray_odds.append(level + statistics.inputs("stray slopes", of_texts, axis=2) @ slopes)
        stray = sigmoid(stray_odds[-1])[:, None]

        mixed = space.kernel + topics + anp.exp(g["graph in rounds"]) * smoothed
        inverse = invert(mixed + anp.diag(noise))
        by_task = statistics.decide(g, "votes by task", signs) / 2
        for vote in g["votes"][graph] * anp.exp(space.with_encoder["votes"]) + by_task:
            scores = vote[0] * direct + vote[1] * by_graph + vote[2] * by_pile + by_rarity
            for _ in range(_SHARE_STEPS):
                among = anp.exp(log_softmax(scores + anp.minimum(vote[3], 1) * log_shares))
                soft = anp.concatenate([among * (1 - stray), 0 * stray], axis=1) + stray * takers
                sizes = anp.sum(soft[:, :-1], axis=0) + 1
                log_shares = anp.log(sizes / anp.mean(sizes))
            labels = _below(statistics.members, soft)
            # Ridge regression scores each document by all the others, so none confirms itself.
            latest = inverse @ labels
            left_out = (labels - latest / anp.diag(inverse)[:, None])[m:]
            duals, by_pile = latest[:, :-1], _standardise(left_out[:, :-1])
        background = held(left_out)[:, -1]

    signs |= {
        "sureness": anp.mean(anp.sum(among**2, axis=1)) - 0.5,
        "agreement": anp.mean(anp.sum(among * guesses, axis=1)) - 0.5,
        "strays": 3 * held(soft)[:, -1].mean(),
    }
    return SoftLabels(soft, stray_odds, log_shares, found.density[m:], signs)


def _below(members: np.ndarray, soft: np.ndarray) -> np.ndarray:
    return anp.concatenate([np.pad(members, ((0, 0), (0, 1))), soft])


def _topic_kernel(space: Space, duals: np.ndarray) -> np.ndarray:
    """Inner products of the documents' vectors, within the span of the classes' nearest words."""
    directions = held(space.vectors[: len(duals)].T @ duals)
    topics = feedback(directions - directions.mean(axis=1, keepdims=True), space.statistics.table)
    axes, strengths, _ = np.linalg.svd(topics, full_matrices=False)
    span = axes * np.tanh(20 * strengths / (strengths[0] + 1e-12))
    places = space.vectors @ span.astype(np.float32)
    return (space.shares["vectors"] * places) @ places.T


def _standardise(scores: np.ndarray) -> np.ndarray:
    centred = scores - anp.mean(scores, axis=1, keepdims=True)
    return centred / anp.sqrt(anp.mean(centred**2) + 1e-6)
