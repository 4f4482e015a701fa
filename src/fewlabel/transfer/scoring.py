"""The one place where a batch's scores are put together."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import autograd.numpy as anp
import numpy as np
from scipy.sparse import csr_array

from fewlabel.text.words import WordCounts
from fewlabel.transfer.gradients import held, product, sigmoid


class WordTerm(NamedTuple):
    """The words' part of the scores: `scales * (values @ weights)`, summed over the views."""

    values: csr_array  # documents × words, with the layout of their counts
    scales: np.ndarray  # documents × views
    weights: np.ndarray  # words × views × classes

    def sums(self) -> np.ndarray:
        n_words, n_views, n_classes = self.weights.shape
        parts = product(self.values, self.weights.reshape(n_words, n_views * n_classes))
        return anp.einsum("dv,dvk->dk", self.scales, parts.reshape(-1, n_views, n_classes))


class Judgement(NamedTuple):
    stray: np.ndarray  # the probability that each document fits no class
    right: np.ndarray  # that its likeliest class is right, if it fits one
    signs: np.ndarray | None = None  # what those were read from


class Scoring:
    """Documents × classes of `scores`, whose softmax is the probabilities, and their parts."""

    def __init__(
        self,
        counts: WordCounts,
        by_word: WordTerm,
        wordless: dict[str, np.ndarray],
        tempering_power: float = 0,
        is_plain: np.ndarray | None = None,
        judge: Callable[[Scoring], Judgement] | None = None,
    ) -> None:
        """`wordless` has the summands that belong to no word, such as the baseline.

        `is_plain` marks the words that say little in any task.
        """
        self.counts, self.by_word, self.wordless = counts, by_word, wordless
        self.is_plain, self._judge = is_plain, judge
        self.sums = by_word.sums() + sum(wordless.values(), np.zeros(1))
        # Scores are fainter on some kinds of text than on others, with no less accuracy.
        centred = _centred(self.sums)
        spread = anp.einsum("dk,dk->d", centred, centred)[:, None] / centred.shape[1]
        self.tempering = (spread + 0.1) ** (-tempering_power / 2)
        self.scores = self.sums * self.tempering

    @staticmethod
    def lead(scores: np.ndarray) -> np.ndarray:
        """Each class's lead over the mean of the others: with two classes, the log odds."""
        n_classes = scores.shape[-1]
        return _centred(scores) * (n_classes / (n_classes - 1))

    @cached_property
    def probabilities(self) -> np.ndarray:
        return softmax(held(self.scores))

    @cached_property
    def chosen(self) -> np.ndarray:
        """Documents × classes, True for each answer."""
        return self.scores.argmax(axis=1)[:, None] == np.arange(self.scores.shape[1])

    @cached_property
    def judgement(self) -> Judgement:
        is_empty = np.diff(self.counts.matrix.indptr) == 0
        if self._judge is None:
            return Judgement(is_empty.astype(float), self.probabilities.max(axis=1))
        found = self._judge(self)
        return found._replace(stray=np.maximum(found.stray, is_empty))

    @property
    def confidence(self) -> np.ndarray:
        """The probability that each document's answer is right."""
        return (1 - self.judgement.stray) * self.judgement.right

    def shares(self, rows: slice) -> np.ndarray:
        """Those documents' expected shares of each class and, last, of none."""
        stray = self.judgement.stray[rows, None]
        return np.hstack([self.probabilities[rows] * (1 - stray), stray]).mean(axis=0)


class SeveralScoring(Scoring):
    """For documents that may have several labels or none. A score is a label's log odds."""

    def __init__(
        self,
        counts: WordCounts,
        by_word: WordTerm,
        wordless: dict[str, np.ndarray],
        is_plain: np.ndarray,
        threshold: float,
    ) -> None:
        super().__init__(counts, by_word, wordless, is_plain=is_plain)
        self._threshold = threshold

    @staticmethod
    def lead(scores: np.ndarray) -> np.ndarray:
        return scores

    @cached_property
    def probabilities(self) -> np.ndarray:
        return sigmoid(held(self.scores))

    @cached_property
    def chosen(self) -> np.ndarray:
        return held(self.scores) >= np.log(self._threshold / (1 - self._threshold))

    @cached_property
    def judgement(self) -> Judgement:
        """An answer is right if each of its labels is, and having none can be right too."""
        each = np.where(self.chosen, self.probabilities, 1 - self.probabilities)
        has_words = np.diff(self.counts.matrix.indptr) > 0
        return Judgement((1 - self.probabilities).prod(axis=1), each.prod(axis=1) * has_words)

    @property
    def confidence(self) -> np.ndarray:
        return self.judgement.right

    def shares(self, rows: slice) -> np.ndarray:
        return np.append(self.probabilities[rows].mean(axis=0), self.judgement.stray[rows].mean())


def _centred(scores: np.ndarray) -> np.ndarray:
    # Several times as fast as a mean over so short an axis.
    return scores - anp.einsum("...k->...", scores)[..., None] / scores.shape[-1]


def softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers
