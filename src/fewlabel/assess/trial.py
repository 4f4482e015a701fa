"""What the predictions of hidden examples say: accuracy, confusions and doubtful labels."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.stats import binomtest

from fewlabel.assess.mistakes import mistake_probabilities
from fewlabel.assess.thresholds import DECIMALS

_WORTH_A_LOOK = 0.2  # a row is quick to check, and a wrong example does lasting harm


class Accuracy(NamedTuple):
    right: int
    tested: int
    untested: int = 0  # examples that are alone in their class

    @property
    def value(self) -> float:
        return self.right / self.tested

    @property
    def interval(self) -> tuple[float, float]:
        """Clopper and Pearson's 95% interval, wide enough for the untested to be wrong or right."""
        total = self.tested + self.untested
        low = binomtest(self.right, total).proportion_ci().low
        high = binomtest(self.right + self.untested, total).proportion_ci().high
        return float(low), float(high)


class Answered(NamedTuple):
    """The rows at or above a confidence."""

    confidence: float
    share: float
    accuracy: Accuracy


@dataclass(frozen=True)
class Trial:
    """What both classifiers said about the hidden examples. Classes are numbers."""

    examples: np.ndarray
    given: np.ndarray
    probabilities: np.ndarray
    confidence: np.ndarray
    svm_predicted: np.ndarray
    untested: int

    @cached_property
    def predicted(self) -> np.ndarray:
        return self.probabilities.argmax(axis=1)

    @property
    def ours(self) -> Accuracy:
        return accuracy(self.predicted == self.given, self.untested)

    @property
    def svm(self) -> Accuracy:
        return accuracy(self.svm_predicted == self.given, self.untested)

    @property
    def majority(self) -> Accuracy:
        """Of always answering the largest class."""
        return accuracy(self.given == np.bincount(self.given).argmax(), self.untested)

    def precision(self, label: int) -> Accuracy:
        return accuracy(self.given[self.predicted == label] == label)

    def recall(self, label: int) -> Accuracy:
        return accuracy(self.predicted[self.given == label] == label)

    def answered(self, shares: Iterable[float]) -> list[Answered]:
        return answered(self.predicted == self.given, self.confidence, shares)

    def confusions(self) -> Counter[tuple[int, int]]:
        """How often each given class was predicted as each class."""
        return Counter(sorted(zip(self.given.tolist(), self.predicted.tolist(), strict=True)))

    def suspects(self) -> np.ndarray:
        """Places in this trial whose given label looks wrong, the clearest first."""
        doubt = mistake_probabilities(self.probabilities, self.given)
        found = np.flatnonzero((doubt > _WORTH_A_LOOK) & (self.predicted != self.given))
        return found[np.argsort(-doubt[found], kind="stable")]


def accuracy(right: np.ndarray, untested: int = 0) -> Accuracy:
    return Accuracy(int(right.sum()), len(right), untested)


def answered(right: np.ndarray, confidence: np.ndarray, shares: Iterable[float]) -> list[Answered]:
    """The surest rows, for each share that gives other rows. Ties are answered together."""
    # Cut, so that the figure as it is shown keeps these same rows.
    confidence = np.floor(confidence.round(DECIMALS) * 1000 + 1e-6) / 1000
    ranked = np.sort(confidence)[::-1]
    levels = dict.fromkeys(ranked[max(round(share * len(ranked)), 1) - 1] for share in shares)
    return [
        Answered(float(level), float(sure.mean()), accuracy(right[sure]))
        for level in levels
        for sure in [confidence >= level]
    ]
