"""What a method answers, and the measures of it. A measure that does not apply gives None."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fewlabel.study.tasks import Task

_BINS = 10


class Answer(NamedTuple):
    predicted: np.ndarray  # for each query, in the form of the task's labels
    scores: np.ndarray | None = None  # queries × classes, on any scale
    probabilities: np.ndarray | None = None
    confidence: Callable[[], np.ndarray] | None = None  # costs nothing unless a measure calls it

    @classmethod
    def from_scores(cls, scores: np.ndarray) -> "Answer":
        return cls(scores.argmax(axis=1), scores)


def accuracy(answer: Answer, task: Task) -> float:
    return float(np.mean(answer.predicted == task.query_labels))


def accuracy_sharing_ties(answer: Answer, task: Task) -> float:
    if answer.scores is None:
        return accuracy(answer, task)
    return float(credit(answer.scores, task.query_labels).mean())


def credit(scores: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """Each query's chance of being right, if a tie for the top score is broken at random.

    Ties are common in short texts, and rounding errors must not decide them.
    """
    top = scores.max(axis=1, keepdims=True)
    tied = scores >= top - 1e-9 * np.maximum(np.abs(top), 1)
    return tied[np.arange(len(answers)), answers] / tied.sum(axis=1)


def classes(answer: Answer, task: Task) -> int:
    return task.n_classes


def confidence_bins(answer: Answer, task: Task) -> list[list[float]] | None:
    """For each tenth of the top probability's range: its answers, and their surplus confidence."""
    if answer.probabilities is None:
        return None
    confidence = answer.probabilities.max(axis=1)
    place = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
    surplus = confidence - (answer.predicted == task.query_labels)
    return [np.bincount(place, part, _BINS).tolist() for part in (np.ones(len(place)), surplus)]
