"""MECAC over other methods' answers."""

import numpy as np

from fewlabel import consensus
from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.trials import Corpus, Trial


def mecac(corpus: Corpus, trial: Trial, votes: list[np.ndarray]) -> Answer:
    return Answer(consensus(votes))
