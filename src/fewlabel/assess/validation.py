"""Predict the labelled rows while they are hidden, a fold at a time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from fewlabel.assess.folds import Fold, make_folds, spread, thinned
from fewlabel.assess.rival import Rival
from fewlabel.assess.trial import Accuracy, Trial
from fewlabel.transfer.fitting import fit_model
from fewlabel.transfer.model import Answers, Model

# The pile is most of a fit's cost, and there are many fits, so each takes a part of it.
# With a thousand examples it moves the accuracy by about a point, either way, and is left out.
_LEAST_PILE, _PILE_A_CLASS = 500, 20
_MOST_DOCUMENTS = 1_000


class CurvePoint(NamedTuple):
    examples_a_class: float
    ours: Accuracy
    svm: Accuracy


@dataclass(frozen=True)
class Validation(ABC):
    """Our classifier and its rival, on the same folds."""

    texts: pl.Series
    labels: np.ndarray  # places in `classes`
    classes: list[Any]  # all that a model may answer, as `fit` takes them
    pile: pl.Series
    fit: Callable[..., Model] = fit_model  # of texts, labels and a pile
    watch: Callable[[list[Fold], str], Iterable[Fold]] = lambda folds, doing: folds
    distils: bool = False  # such a model is only as good as its pile is large

    @cached_property
    @abstractmethod
    def folds(self) -> list[Fold]: ...

    @cached_property
    def _rival(self) -> Rival:
        return Rival(self.texts, self.labels, np.concatenate(self.folds[0]))

    def _answer_hidden(self, fold: Fold, labels: list[Any]) -> tuple[np.ndarray, Answers]:
        """The classes that a model learns from the fold's `labels`, and its answers."""
        hidden, pile = self.texts.gather(fold.test), None
        if self.distils:
            pile = pl.concat([self.pile, hidden])
        elif (room := _MOST_DOCUMENTS - len(labels) - len(hidden)) >= 0:
            # As in `label`, the texts to predict are among the unlabelled ones.
            size = min(room, max(_LEAST_PILE, _PILE_A_CLASS * len(self.classes)))
            pile = pl.concat([self.pile.head(size), hidden])
        model = self.fit(self.texts.gather(fold.train), labels, pile)
        return model.classes, model.answer(hidden)


@dataclass(frozen=True)
class CrossValidation(Validation):
    """For one label a text."""

    @cached_property
    def folds(self) -> list[Fold]:
        return make_folds(self.texts, self.labels)

    @cached_property
    def sizes(self) -> np.ndarray:
        """Each class's examples, with near-copies counted once."""
        return np.bincount(self.labels[np.concatenate(self.folds[0])], minlength=len(self.classes))

    @cached_property
    def trial(self) -> Trial:
        return self._run(self.folds, "Testing")

    def curve(self) -> list[CurvePoint]:
        """Accuracy with at most 1, 2, 4... examples a class, and then with all of them."""
        points, size, step = [], 1, 2 if self.sizes.max() <= 64 else 4
        while size < np.quantile(self.sizes, 0.75) * (1 - 1 / len(self.folds)) * 0.9:
            folds = [thinned(f, self.labels, size, seed) for seed, f in enumerate(self.folds)]
            points.append(self._point(folds, self._run(folds, f"Testing with {size} a class")))
            size *= step
        return [*points, self._point(self.folds, self.trial)]

    def _point(self, folds: list[Fold], trial: Trial) -> CurvePoint:
        size = np.mean([len(fold.train) for fold in folds]) / np.count_nonzero(self.sizes)
        return CurvePoint(float(size), trial.ours, trial.svm)

    def _run(self, folds: list[Fold], doing: str) -> Trial:
        parts = [self._test(fold) for fold in self.watch(folds, doing)]
        examples, probabilities, confidence, svm = map(np.concatenate, zip(*parts, strict=True))
        untested = int(self.sizes.sum()) - len(examples)
        return Trial(examples, self.labels[examples], probabilities, confidence, svm, untested)

    def _test(self, fold: Fold) -> tuple[np.ndarray, ...]:
        labels = [self.classes[label] for label in self.labels[fold.train]]
        learned, answers = self._answer_hidden(fold, labels)
        probabilities = spread(answers.probabilities, learned, self.classes)
        return fold.test, probabilities, answers.confidence, self._rival.predict(fold)
