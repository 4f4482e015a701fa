"""Soft labels for the unlabelled pile, and the fit that learns from them."""

from collections.abc import Callable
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


def learn_from_pile(
    g: Parameters,
    space: Space,
    refit: Callable[[np.ndarray, np.ndarray], np.ndarray],
    duals: np.ndarray,
    offsets: np.ndarray,
    soft: SoftLabels,
    catch_all: CatchAll,
) -> PileFit:
    """`refit` gives duals from the pile's noise and all the labels. `duals` are the examples'."""
    statistics, n_classes, n_pile = space.statistics, duals.shape[1], len(soft.labels)
    of_texts = {
        "sureness": anp.sum(soft.labels**2, axis=1) - 0.5,
        "density": soft.density,
        "share": soft.labels[:, :-1] @ soft.log_shares,
        "stray": soft.labels[:, -1],
    }
    doubt = anp.exp(statistics.decide(g, "pile doubt", of_texts))
    at_last = anp.exp(space.log_noise + statistics.decide(g, "pile noise")[1])
    with_pile = refit(at_last * doubt, _below(statistics.members, soft.labels))
    trust = sigmoid(statistics.decide(g, "pile trust", soft.signs))
    trust *= np.tanh(n_pile / (3 * n_classes))  # a handful of texts has no structure to find
    padded = anp.concatenate([duals, np.zeros((n_pile, n_classes))])
    by_shares, kept_offsets = statistics.decide(g, "pile shares", soft.signs), g["pile prior"][1]
    by_rarity = statistics.decide(g, "rarity", soft.signs)[1]
    return PileFit(
        trust * with_pile[:, :-1] + (1 - trust) * padded,
        (1 - trust + trust * kept_offsets) * offsets,
        (trust * g["pile prior"][0] + by_shares) * soft.log_shares + by_rarity * catch_all.rarity,
        held(with_pile)[:, -1],
    )


class PileLabeller:
    """What is believed of the pile so far. Three voters say so: direct, by graph and by pile.

    `noise`, `duals`, the pile's `scores` and `signs` are those of the fit to the examples.
    """

    def __init__(
        self,
        g: Parameters,
        space: Space,
        noise: np.ndarray,
        duals: np.ndarray,
        scores: np.ndarray,
        signs: dict[str, Any],
        catch_all: CatchAll,
    ) -> None:
        self.g, self.space, self.statistics, self.catch_all = g, space, space.statistics, catch_all
        self.noise, self.duals, self.direct = noise, duals, _standardise(scores)
        self.m, n_classes = duals.shape
        self.guesses = anp.exp(log_softmax(2 * held(self.direct)))
        shares = self.guesses.mean(axis=0) + 1e-6
        self.nearness = Nearness(self.statistics, space.cosines, catch_all)
        skew = 4 * (1 + shares @ np.log(shares) / np.log(n_classes))
        self.signs = signs | {"skew": skew} | self.nearness.of_pile
        emphasis = anp.exp(self._decide("graph views"))
        self.emphasised = space.emphasised_kernel(emphasis, space.with_encoder["in graph"])
        self.by_pile, self.log_shares = np.zeros((1, n_classes)), np.zeros(n_classes)
        self.smoothed, self.background = np.zeros(1), np.zeros(1)
        self.stray_odds: list[np.ndarray] = []

    def label(self) -> SoftLabels:
        """Diffusion over a graph, then self-training, twice over."""
        for graph in range(len(GRAPHS)):
            self._vote_on_graph(graph)
            self._find_strays(graph)
            self._train_on_votes(graph)
        return self._soft_labels()

    def _vote_on_graph(self, graph: int) -> None:
        g, statistics, m = self.g, self.statistics, self.m
        self.topics = _topic_kernel(self.space, self.duals, anp.exp(self._decide("topics")[graph]))
        kernel, landmarks = self.emphasised + self.topics, self.nearness.landmarks
        found = diffuse(g["graph"][graph], kernel, self.smoothed, statistics, landmarks)
        self.smoothed, self.density, self.flow = found.cosines, found.density[m:], found.flow
        on_graph = self.smoothed[:, :m] + INTERCEPT
        fit = fit_kernel(on_graph[:m], self.noise * anp.exp(g["graph noise"]), statistics.members)
        self.by_graph = _standardise(on_graph[m:] @ fit.duals + balance(g, statistics, fit))
        if not graph:  # whether neighbours share a class, as they don't when it is a tone
            gain = left_out_signs(statistics, fit)["separation"] - self.signs["separation"]
            self.signs["graph gain"] = np.tanh(3 * gain)

    def _find_strays(self, graph: int) -> None:
        of_texts = self.nearness.on_graph(self.smoothed, self.flow) | {
            "density": held(self.density),
            "direct": np.arcsinh(held(self.direct).max(axis=1)) - 1,
            "by graph": np.arcsinh(held(self.by_graph).max(axis=1)) - 1,
            "background": 4 * (self.background - self.background.mean()),
        }
        inputs = self.statistics.inputs("stray slopes", of_texts, axis=2)
        level, slopes = self._decide("stray level")[graph], self._decide("stray slopes")[graph]
        self.stray_odds.append(level + inputs @ slopes)

    def _train_on_votes(self, graph: int) -> None:
        g, space, chances = self.g, self.space, self.catch_all.chances
        stray = sigmoid(self.stray_odds[-1])[:, None]
        taken = stray * anp.concatenate([chances, 1 - anp.sum(chances, keepdims=True)])
        pile_noise = anp.exp(space.log_noise + self._decide("pile noise")[0])
        noise = anp.concatenate([self.noise, pile_noise * np.ones(len(stray))])
        dtype = self.smoothed.dtype
        smoothed = anp.exp(g["graph in rounds"]).astype(dtype) * self.smoothed
        inverse = invert(space.kernel + self.topics + smoothed + anp.diag(noise.astype(dtype)))
        by_rarity = self._decide("rarity")[0] * self.catch_all.rarity
        by_task = self._decide("votes by task") / 2
        for vote in g["votes"][graph] * anp.exp(space.with_encoder["votes"]) + by_task:
            scores = vote[0] * self.direct + vote[1] * self.by_graph + vote[2] * self.by_pile
            scores, by_shares = scores + by_rarity, anp.minimum(vote[3], 1)
            for _ in range(_SHARE_STEPS):
                self.among = anp.exp(log_softmax(scores + by_shares * self.log_shares))
                self.soft = anp.concatenate([self.among * (1 - stray), 0 * stray], axis=1) + taken
                self.log_shares = log_shares_of(self.soft)
            labels = _below(self.statistics.members, self.soft)
            # Ridge regression scores each document by all the others, so none confirms itself.
            latest = inverse @ labels.astype(dtype)
            left_out = (labels - latest / anp.diag(inverse)[:, None])[self.m :]
            self.duals, self.by_pile = latest[:, :-1], _standardise(left_out[:, :-1])
        self.background = held(left_out)[:, -1]

    def _soft_labels(self) -> SoftLabels:
        sizes = held(self.soft)[:, :-1].sum(axis=0) + 1
        sure, tested = held(self.among).max(axis=1).mean(), 1 - self.signs["untested"]
        signs = self.signs | {
            # How much surer the labels are than left-out examples are right, if those are many.
            "excess": tested**5
            * (tested * np.log((sure + 0.02) / (1.02 - sure)) - 2 * self.signs["hits"]),
            # 0 where the classes' sizes differ far more than by chance, and -1 where by no more.
            "unevenness": -1 / max(sizes.var(ddof=1) / sizes.mean(), 1),
            "sureness": anp.mean(anp.sum(self.among**2, axis=1)) - 0.5,
            "agreement": anp.mean(anp.sum(self.among * self.guesses, axis=1)) - 0.5,
            "strays": 3 * held(self.soft)[:, -1].mean(),
        }
        return SoftLabels(self.soft, self.stray_odds, self.log_shares, self.density, signs)

    def _decide(self, part: str) -> np.ndarray:
        return self.statistics.decide(self.g, part, self.signs)


def log_shares_of(labels: np.ndarray) -> np.ndarray:
    sizes = anp.sum(labels[:, :-1], axis=0) + 1
    return anp.log(sizes / anp.mean(sizes))


def _below(members: np.ndarray, soft: np.ndarray) -> np.ndarray:
    return anp.concatenate([np.pad(members, ((0, 0), (0, 1))), soft])


def _topic_kernel(space: Space, duals: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Inner products of the documents' vectors, within the span of the classes' nearest words."""
    directions = held(space.vectors[: len(duals)].T @ duals)
    topics = feedback(directions - directions.mean(axis=1, keepdims=True), space.statistics.table)
    axes, strengths, _ = np.linalg.svd(topics, full_matrices=False)
    span = axes * np.tanh(20 * strengths / (strengths[0] + 1e-12))
    places = space.vectors @ span.astype(np.float32)
    return (weight.astype(np.float32) * space.shares["vectors"] * places) @ places.T


def _standardise(scores: np.ndarray) -> np.ndarray:
    centred = scores - anp.mean(scores, axis=1, keepdims=True)
    return centred / anp.sqrt(anp.mean(centred**2) + 1e-6)
