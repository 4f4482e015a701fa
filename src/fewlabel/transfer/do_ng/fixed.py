"""The two hand-designed parameter functions of the paper's section 2."""

from dataclasses import dataclass

import numpy as np

from fewlabel.transfer.do_ng.statistics import Tally
from fewlabel.transfer.interface import CountWeights, Examples


@dataclass(frozen=True)
class NaiveBayes:
    """Multinomial naive Bayes: θ is the log of the word's smoothed share of the class's words."""

    smoothing: float = 1.0

    def theta(self, tally: Tally) -> np.ndarray:
        smoothed = tally.occurrences + self.smoothing
        return np.log(smoothed / smoothed.sum(axis=0))

    def fit(self, examples: Examples) -> CountWeights:
        tally = Tally.of(examples)
        sizes = np.maximum(tally.class_sizes, np.finfo(np.float32).tiny)
        return tally.weights(self.theta(tally), np.log(sizes / tally.class_sizes.sum()))


@dataclass(frozen=True)
class Tfidf:
    """The unnormalised TFIDF classifier: θ is the word's mean count in the class times IDF²."""

    def theta(self, tally: Tally) -> np.ndarray:
        idf = np.log(tally.class_sizes.sum() / tally.document_frequency)
        return (
            tally.occurrences
            / np.where(tally.class_sizes, tally.class_sizes, 1)
            * idf[:, None] ** 2
        )

    def fit(self, examples: Examples) -> CountWeights:
        tally = Tally.of(examples)
        return tally.weights(self.theta(tally))
