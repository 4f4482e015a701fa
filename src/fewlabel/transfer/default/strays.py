"""Which of a pile's texts fit no class, and whether some class takes such texts."""

from typing import NamedTuple

import autograd.numpy as anp
import numpy as np
from scipy.sparse import csr_array

from fewlabel.transfer.default.parameters import Parameters
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.gradients import held, log_softmax


class CatchAll(NamedTuple):
    """A class such as "other" or "no", whose examples are no more alike than any two texts."""

    log_odds: np.ndarray  # for each class, against there being none
    chances: np.ndarray
    looseness: np.ndarray  # of each class, beside the others'
    rarity: np.ndarray  # likewise
    means: np.ndarray  # documents × classes: the mean cosine to the class's other examples


def find_catch_all(g: Parameters, statistics: Statistics, cosines: np.ndarray) -> CatchAll:
    m, anchors, sizes = statistics.n_labelled, statistics.anchors, statistics.examples_of
    to_class = (csr_array(anchors.T) @ cosines[:m]).T.astype(float)
    within = (np.einsum("ik,ik->k", anchors, to_class[:m]) * sizes - 1) / (sizes - 1).clip(min=1)
    outside = np.ones_like(to_class)
    outside[:m] = anchors == 0
    outside[statistics.n_examples : m] = 1e-6
    usual = np.average(to_class, axis=0, weights=outside)
    unit = np.sqrt(np.average((to_class - usual) ** 2, weights=outside)) + 0.01
    evidence = (sizes - 1).clip(min=0) / (sizes + 1)
    tightness = np.arcsinh((within - usual) / unit)
    mean_tightness = (evidence @ tightness + 0.1) / (evidence.sum() + 0.1)
    looseness = evidence * (mean_tightness - tightness)
    means = _left_out_means(statistics, cosines, to_class)
    rarity = _rarity(statistics, means)
    of_class = {
        "looseness": looseness,
        "typical": np.tanh((usual - usual.mean()) / unit) * statistics.of_task["pile"],
        "size": np.tanh(statistics.log_sizes),
        "wordless": statistics.is_wordless,
        "rest-like": statistics.rest_like,
        "rarity": rarity,
        "rest-like of two": statistics.rest_like * 2 / statistics.n_classes,
    }
    log_odds = statistics.decide(g, "catch-all", of_class)
    chances = anp.exp(log_softmax(anp.concatenate([np.zeros(1), log_odds])[None]))[0, 1:]
    return CatchAll(log_odds, chances, looseness, rarity, means)


class Nearness:
    """How near the pile's texts lie to the classes that have a topic.

    The examples show both what a member and what a stray looks like: each is measured against its
    own class without itself, and against the other classes alone.
    """

    def __init__(self, statistics: Statistics, cosines: np.ndarray, catch_all: CatchAll) -> None:
        self._statistics, m = statistics, statistics.n_labelled
        topical = 1.001 - held(catch_all.chances)
        self._topical = topical / topical.max()
        # How far each document is a landmark of such a class.
        self.landmarks = np.zeros(len(cosines))
        self.landmarks[:m] = (statistics.anchors > 0) @ self._topical
        self.of_texts: dict[str, np.ndarray] = {}
        self.of_pile = {"catch-all": 1.001 - topical.min()}
        self.of_pile["consistency"] = _consistency(statistics, cosines)
        self._compare("mean ", catch_all.means)
        self._compare("nearest ", self._nearest(cosines - cosines.mean()))

    def on_graph(self, smoothed: np.ndarray, flow: np.ndarray) -> dict[str, np.ndarray]:
        """`flow` is the landmarks' share of what each document reaches on the graph.

        The graph leans on the labels, so here the examples are no measure for the pile.
        """
        m = self._statistics.n_labelled
        nearest = (self._nearest(held(smoothed))[m:] * self._topical).max(axis=1)
        flow = np.log(held(flow)[m:] / self.landmarks.mean() + 0.02)
        return self.of_texts | {"graph affinity": 4 * nearest - 2, "flow": flow}

    def _nearest(self, cosines: np.ndarray) -> np.ndarray:
        """Documents × classes: the cosine to the class's nearest landmark, other than itself."""
        classes, rows = np.nonzero(self._statistics.anchors.T)
        cosines = cosines[:, rows]
        cosines[rows, np.arange(len(rows))] = -1
        return np.maximum.reduceat(cosines, np.flatnonzero(np.diff(classes, prepend=-1)), axis=1)

    def _compare(self, prefix: str, to_class: np.ndarray) -> None:
        statistics = self._statistics
        n, m, sizes = statistics.n_examples, statistics.n_labelled, statistics.examples_of
        to_class, own = to_class * self._topical, statistics.labels[:n]
        pile, members = to_class[m:].max(axis=1), to_class[:n].max(axis=1, initial=-1)
        to_class[np.arange(n), own] = -1
        strays = to_class[:n].max(axis=1, initial=-1)
        # Examples stand for the pile in their classes' shares of it, as far as those can be told.
        shares = np.bincount(to_class[m:].argmax(axis=1), minlength=len(sizes)) / len(pile)
        told = 0.9 * ((members > strays).sum() / (len(statistics.testable) + 1)) ** 2
        weights = ((told * shares + (1 - told) / len(sizes)) * self._topical)[own] / sizes[own]
        tested = weights * (sizes[own] > 1)
        # Two examples of a class give one cosine between them, and so one observation.
        observations = tested.sum() * (tested @ (1 - 1 / sizes[own])) / (tested @ tested + 1e-9)
        evidence = observations / (observations + 3)

        def mean(values: np.ndarray, weights: np.ndarray) -> float:
            return float(values @ weights / (weights.sum() + 1e-9))

        def rank(values: np.ndarray) -> np.ndarray:
            return np.searchsorted(np.sort(pile), values) / len(pile) - 0.5

        # Without strays, a left-out example would rank in the middle of the pile.
        above, below = mean(rank(members), tested), mean(rank(strays), weights)
        apart = max(evidence * (above - below) + (1 - evidence) * 0.3, 0.02)
        precision = apart**2 * observations
        spread = pile.std() + 0.02
        standard = (pile - pile.mean()) / spread
        of_pile = {
            "share of strays": 3 * above / apart * precision / (precision + 1),
            "gap": -2 * evidence * np.log(1 - 1.9 * above),
            "strays' rank": 5 * (below + 0.2) * (n > 0),
            "affinity skew": np.arcsinh(np.mean(standard**3)),
        }
        beside = (pile - mean(members, tested)) / (np.abs(mean(members - strays, tested)) + spread)
        self.of_pile |= {prefix + name: value for name, value in of_pile.items()}
        self.of_texts[prefix + "affinity"] = 2 * np.arcsinh(standard / 2)
        self.of_texts[prefix + "beside examples"] = evidence * np.arcsinh(2 * beside)


def _left_out_means(
    statistics: Statistics, cosines: np.ndarray, to_class: np.ndarray
) -> np.ndarray:
    """The mean cosines `to_class` less the usual one, and without each document's to itself."""
    m, usual = statistics.n_labelled, cosines.mean(dtype=float)
    to_class = to_class - usual
    to_class[:m] -= statistics.anchors * (cosines.diagonal()[:m, None] - usual)
    rows, own = statistics.testable, statistics.labels[statistics.testable]
    to_class[rows, own] /= 1 - 1 / statistics.examples_of[own]
    return to_class


def _rarity(statistics: Statistics, to_class: np.ndarray) -> np.ndarray:
    """A rare class's left-out examples are nearer to it than almost any text of the pile is."""
    rows, own = statistics.testable, statistics.labels[statistics.testable]
    leads = to_class - to_class.mean(axis=1, keepdims=True)
    outdone_by = np.log((leads[statistics.n_labelled :, own] > leads[rows, own]).sum(axis=0) + 1)
    lead = outdone_by.sum() / max(len(rows), 1) - outdone_by
    return np.bincount(own, lead, statistics.n_classes) / (statistics.examples_of + 3)


def _consistency(statistics: Statistics, cosines: np.ndarray) -> float:
    """Whether examples of one class are near the same texts of the pile: their mean correlation."""
    rows = statistics.testable
    if not len(rows):
        return 0
    profiles = cosines[statistics.n_labelled :, rows]
    profiles = profiles - profiles.mean(axis=0)
    profiles -= profiles.mean(axis=1, keepdims=True)
    profiles /= np.linalg.norm(profiles, axis=0) + 1e-6
    members = statistics.members[rows]
    pairs = np.square(members.sum(axis=0)).sum() - len(rows)
    alike = (np.square(profiles @ members).sum() - len(rows)) / pairs + 1 / (len(rows) - 1)
    evidence = len(profiles) / (len(profiles) + 20) * pairs / (pairs + 4)
    return evidence * (np.arcsinh(8 * alike) - 1)
