"""Accuracy, confusions and doubtful labels, from predicting the labelled rows while hidden."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.stats import binomtest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from fewlabel.assess.folds import Fold, make_folds, plain, thinned
from fewlabel.transfer.fitting import fit_model
from fewlabel.transfer.model import Model

# A given label looks wrong when both classifiers pick one class, this many times as likely.
_SUSPECT_ODDS = 20
# The pile is most of a fit's cost, and there are many fits, so each takes a part of it.
_LEAST_PILE, _PILE_A_CLASS = 500, 20
_LONG_TEXT_WORDS, _MANY_WORDS = 50, 50_000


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


class CurvePoint(NamedTuple):
    examples_a_class: float
    ours: Accuracy
    svm: Accuracy


@dataclass(frozen=True)
class Trial:
    """What both classifiers said about the hidden examples. Classes are numbers."""

    examples: np.ndarray
    given: np.ndarray
    predicted: np.ndarray
    confidence: np.ndarray
    given_probability: np.ndarray
    svm_predicted: np.ndarray
    untested: int

    @property
    def ours(self) -> Accuracy:
        return Accuracy(int((self.predicted == self.given).sum()), len(self.given), self.untested)

    @property
    def svm(self) -> Accuracy:
        return Accuracy(
            int((self.svm_predicted == self.given).sum()), len(self.given), self.untested
        )

    def of_class(self, label: int) -> Accuracy:
        predicted = self.predicted[self.given == label]
        return Accuracy(int((predicted == label).sum()), len(predicted))

    def confusions(self) -> Counter[tuple[int, int]]:
        """How often each given class was predicted as each class."""
        return Counter(sorted(zip(self.given.tolist(), self.predicted.tolist(), strict=True)))

    def suspects(self) -> np.ndarray:
        """Places in this trial whose given label looks wrong, the clearest first."""
        odds = self.confidence / np.maximum(self.given_probability, 1e-12)
        agreed = self.svm_predicted == self.predicted
        found = np.flatnonzero(agreed & (odds > _SUSPECT_ODDS))
        return found[np.argsort(-odds[found], kind="stable")]


@dataclass(frozen=True)
class CrossValidation:
    texts: pl.Series
    labels: np.ndarray  # class numbers
    pile: pl.Series
    fit: Callable[..., Model] = fit_model  # of texts, labels and a pile
    watch: Callable[[list[Fold], str], Iterable[Fold]] = lambda folds, doing: folds

    @cached_property
    def folds(self) -> list[Fold]:
        return make_folds(self.texts, self.labels)

    @cached_property
    def trial(self) -> Trial:
        return self._run(self.folds, "Testing")

    def curve(self) -> list[CurvePoint]:
        """Accuracy with at most 1, 2, 4... examples a class, and then with all of them."""
        sizes = np.bincount(self.labels)
        points, size, step = [], 1, 2 if sizes.max() <= 64 else 4
        while size < np.quantile(sizes, 0.75) * (1 - 1 / len(self.folds)) * 0.9:
            folds = [thinned(f, self.labels, size, seed) for seed, f in enumerate(self.folds)]
            points.append(self._point(folds, self._run(folds, f"Testing with {size} a class")))
            size *= step
        return [*points, self._point(self.folds, self.trial)]

    def _point(self, folds: list[Fold], trial: Trial) -> CurvePoint:
        size = np.mean([len(fold.train) for fold in folds]) / len(set(self.labels))
        return CurvePoint(float(size), trial.ours, trial.svm)

    def _run(self, folds: list[Fold], doing: str) -> Trial:
        parts = [self._test(fold) for fold in self.watch(folds, doing)]
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        examples, given, predicted, confidence, given_probability, svm = columns
        untested = len(set(self.labels) - set(given))
        return Trial(examples, given, predicted, confidence, given_probability, svm, untested)

    def _test(self, fold: Fold) -> tuple[np.ndarray, ...]:
        texts, labels = self.texts.gather(fold.train), self.labels[fold.train]
        hidden, given = self.texts.gather(fold.test), self.labels[fold.test]
        # As in `label`, the texts to predict are among the unlabelled ones.
        size = max(_LEAST_PILE, _PILE_A_CLASS * len(set(labels)))
        pile = pl.concat([self.pile.head(size), hidden])
        model = self.fit(texts, labels, pile)
        probabilities = model.probabilities(hidden)
        return (
            fold.test,
            given,
            model.classes[probabilities.argmax(axis=1)],
            probabilities.max(axis=1),
            (probabilities * (model.classes == given[:, None])).sum(axis=1),
            _svm_predictions(plain(texts).to_list(), labels, plain(hidden).to_list()),
        )


def _svm_predictions(texts: list[str], labels: np.ndarray, hidden: list[str]) -> np.ndarray:
    """On the terms that suit the texts, so that the comparison is a fair one.

    Character n-grams are the stronger on a few short texts and on scripts without spaces.
    """
    words = sum(len(text.split()) for text in texts)
    spaced = sum(map(len, texts)) < 15 * words
    by_word = spaced and words > min(_LONG_TEXT_WORDS * len(texts), _MANY_WORDS)
    terms = (
        {"token_pattern": r"\w+|\S"} if by_word else {"analyzer": "char_wb", "ngram_range": (2, 5)}
    )
    svm = LinearSVC(class_weight="balanced", random_state=0, max_iter=5_000)
    pipeline = make_pipeline(TfidfVectorizer(sublinear_tf=True, **terms), svm)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")  # as few-shot tasks have
        return np.asarray(pipeline.fit(texts, labels).predict(hidden))
