"""Cross-validation where a text may have several labels."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fewlabel.assess.folds import Fold, folds_for_several, spread
from fewlabel.assess.trial import Accuracy, Answered, accuracy, answered
from fewlabel.assess.validation import Validation

_RESAMPLES, _SEED = 500, 0


class Estimate(NamedTuple):
    value: float
    interval: tuple[float, float]


class F1(NamedTuple):
    micro: Estimate  # over all pairs of a row and a label
    macro: Estimate  # the mean of each label's own


@dataclass(frozen=True)
class SeveralTrial:
    """What was said about the hidden examples. The matrices are examples × classes."""

    given: np.ndarray
    predicted: np.ndarray
    confidence: np.ndarray
    svm_scores: np.ndarray

    @property
    def ours(self) -> F1:
        return f1(self.given, self.predicted)

    @property
    def svm(self) -> F1:
        """At the threshold that proves best on these same rows, which favours it."""
        return f1(self.given, _at_best_threshold(self.given, self.svm_scores))

    @property
    def commonest(self) -> F1:
        """Of giving every row the commonest labels, as many as prove best."""
        sizes = np.broadcast_to(self.given.sum(axis=0), self.given.shape)
        return f1(self.given, _at_best_threshold(self.given, sizes))

    def precision(self, label: int) -> Accuracy:
        return accuracy(self.given[self.predicted[:, label], label])

    def recall(self, label: int) -> Accuracy:
        return accuracy(self.predicted[self.given[:, label], label])

    def answered(self, shares: Iterable[float]) -> list[Answered]:
        """A row is right if all of its labels are, and none is missing."""
        return answered((self.given == self.predicted).all(axis=1), self.confidence, shares)


@dataclass(frozen=True)
class SeveralValidation(Validation):
    """Its `labels` are examples × classes, True where the example has the label."""

    @cached_property
    def folds(self) -> list[Fold]:
        return folds_for_several(self.texts, self.labels)

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.labels[np.concatenate(self.folds[0])].sum(axis=0)

    @cached_property
    def trial(self) -> SeveralTrial:
        parts = [self._test(fold) for fold in self.watch(self.folds, "Testing")]
        return SeveralTrial(*map(np.concatenate, zip(*parts, strict=True)))

    def _test(self, fold: Fold) -> tuple[np.ndarray, ...]:
        lists = [[self.classes[k] for k in np.flatnonzero(row)] for row in self.labels[fold.train]]
        learned, answers = self._answer_hidden(fold, lists)
        predicted = spread(answers.chosen, learned, self.classes) > 0
        return self.labels[fold.test], predicted, answers.confidence, self._rival.each_label(fold)


def f1(given: np.ndarray, predicted: np.ndarray) -> F1:
    """With 95% intervals from resampling the rows. Macro F1 is over the labels that rows have."""
    pairs = np.stack([2.0 * (given & predicted), given.astype(float) + predicted])
    # Rubin's weights leave out no row, so a rare label is in every resample.
    rng, occurs = np.random.default_rng(_SEED), given.any(axis=0)
    resampled = (rng.exponential(size=len(given)) @ pairs for _ in range(_RESAMPLES))
    hits, totals = np.stack([pairs.sum(axis=1), *resampled], axis=1)
    micro = hits.sum(axis=1) / totals.sum(axis=1)
    macro = (hits[:, occurs] / totals[:, occurs]).mean(axis=1)
    return F1(
        *(Estimate(float(f[0]), tuple(np.quantile(f, [0.025, 0.975]))) for f in (micro, macro))
    )


def _at_best_threshold(given: np.ndarray, scores: np.ndarray) -> np.ndarray:
    levels, places, sizes = np.unique(-scores.ravel(), return_inverse=True, return_counts=True)
    hits = np.bincount(places, given.ravel()).cumsum()
    return -scores <= levels[(hits / (sizes.cumsum() + given.sum())).argmax()]
