"""The one place where a batch's scores are put together."""

from functools import cached_property
from typing import NamedTuple

import autograd.numpy as anp
import numpy as np
from scipy.sparse import csr_array

from fewlabel.text.words import WordCounts
from fewlabel.transfer.gradients import product


class WordTerm(NamedTuple):
    """One summand of the class scores: `scales * (values @ weights)`."""

    values: csr_array  # documents × words, with the layout of their counts
    scales: np.ndarray  # one for each document
    weights: np.ndarray  # words × classes


class Scoring:
    """Documents × classes of `scores`, whose softmax is the probabilities, and their parts."""

    def __init__(
        self,
        counts: WordCounts,
        by_word: list[WordTerm],
        wordless: dict[str, np.ndarray],
        tempering_power: float = 0,
    ) -> None:
        """`wordless` has the summands that belong to no word, such as the baseline."""
        self.counts, self.by_word, self.wordless = counts, by_word, wordless
        parts = [term.scales[:, None] * product(term.values, term.weights) for term in by_word]
        self.sums = sum(parts, sum(wordless.values(), np.zeros(1)))
        # Scores are fainter on some kinds of text than on others, with no less accuracy.
        spread = anp.var(self.sums, axis=1, keepdims=True)
        self.tempering = (spread + 0.1) ** (-tempering_power / 2)
        self.scores = self.sums * self.tempering

    @cached_property
    def probabilities(self) -> np.ndarray:
        return softmax(self.scores)

    @cached_property
    def stray(self) -> np.ndarray:
        """The probability that each document fits no class."""
        return np.zeros(len(self.scores))

    @cached_property
    def confidence(self) -> np.ndarray:
        """The probability that each document's likeliest class is right."""
        return self.probabilities.max(axis=1)


def softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers
