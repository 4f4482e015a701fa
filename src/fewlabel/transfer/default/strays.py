"""Which of a pile's texts fit no class, and whether some class takes such texts."""

from typing import NamedTuple

import autograd.numpy as anp
import numpy as np

from fewlabel.transfer.default.parameters import Parameters
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.gradients import held, log_softmax


class CatchAll(NamedTuple):
    """A class such as "other" or "no", whose examples are no more alike than any two texts."""

    log_odds: np.ndarray  # for each class, against there being none
    chances: np.ndarray
    looseness: np.ndarray  # of each class, beside the others'


def find_catch_all(g: Parameters, statistics: Statistics, cosines: np.ndarray) -> CatchAll:
    m, anchors, sizes = statistics.n_labelled, statistics.anchors, statistics.examples_of
    to_class = cosines[:, :m] @ anchors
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
    of_class = {
        "tightness": evidence * (tightness - 1),
        "looseness": looseness,
        "typical": np.tanh((usual - usual.mean()) / unit) * statistics.of_task["pile"],
        "size": np.tanh(statistics.log_sizes),
        "wordless": statistics.is_wordless,
        "rest-like": statistics.rest_like,
    }
    log_odds = statistics.decide(g, "catch-all", of_class)
    chances = anp.exp(log_softmax(anp.concatenate([np.zeros(1), log_odds])[None]))[0, 1:]
    return CatchAll(log_odds, chances, looseness)


class Nearness:
    """How near the pile's texts lie to the classes that have a topic."""

    def __init__(self, statistics: Statistics, cosines: np.ndarray, catch_all: CatchAll) -> None:
        m, self._anchors = statistics.n_labelled, statistics.anchors
        topical = 1.001 - held(catch_all.chances)
        self._topical = topical / topical.max()
        # How far each document is a landmark of such a class.
        self.landmarks = np.zeros(len(cosines))
        self.landmarks[:m] = (self._anchors > 0) @ self._topical
        lowest = cosines.mean()
        nearest = ((cosines[m:, :m] - lowest) * self.landmarks[:m]).max(axis=1) + lowest
        # Without strays, a text meets an example after about pile / examples of its neighbours.
        nearer = (cosines[m:, m:] > nearest[:, None]).sum(axis=1).clip(min=1) - 0.5
        rank = np.log(nearer * self.landmarks.sum() / len(nearest)).clip(-2.5, 4) / 2
        affinity, gap = self._affinity(statistics, cosines - lowest)
        self.of_texts = {"nearest": _standard(nearest), "rank": rank, "affinity": affinity}
        self.of_pile = {"gap": gap, "mean rank": rank.mean(), "catch-all": 1.001 - topical.min()}

    def on_graph(self, statistics: Statistics, smoothed: np.ndarray, flow: np.ndarray) -> None:
        """`flow` is the landmarks' share of what each document reaches on the graph."""
        affinity, gap = self._affinity(statistics, held(smoothed))
        flow = np.log(held(flow)[statistics.n_labelled :] / self.landmarks.mean() + 0.02)
        self.of_texts |= {"graph affinity": affinity, "flow": flow}
        self.of_pile |= {"graph gap": gap, "mean flow": 2 * flow.mean()}

    def _affinity(self, statistics: Statistics, cosines: np.ndarray) -> tuple[np.ndarray, float]:
        """Each text's mean cosine to its nearest class, and a left-out example's lead on that."""
        m, sizes = statistics.n_labelled, statistics.examples_of
        to_class = cosines[:, :m] @ self._anchors
        rows, own = statistics.testable, statistics.labels[statistics.testable]
        to_class[rows, own] = (to_class[rows, own] * sizes[own] - cosines[rows, rows]) / (
            sizes[own] - 1
        )
        best = (to_class * self._topical).max(axis=1)
        best = (best - best[m:].mean()) / (best[m:].std() + 0.02)
        weights = self.landmarks[rows]
        return best[m:].clip(-3, 3), float(np.arcsinh(best[rows] @ weights / (weights.sum() + 3)))


def _standard(values: np.ndarray) -> np.ndarray:
    return ((values - values.mean()) / (values.std() + 0.02)).clip(-3, 3)
