"""What a method answers, and the measures of it. A measure that does not apply gives None."""

from typing import NamedTuple

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

from fewlabel.study.tasks import STRAY, Task

_BINS = 10
_SURE = 1 - 1 / _BINS  # where the last bin starts


class Answer(NamedTuple):
    predicted: np.ndarray  # for each query, in the form of the task's labels
    scores: np.ndarray | None = None  # queries × classes, on any scale
    probabilities: np.ndarray | None = None
    confidence: np.ndarray | None = None

    @classmethod
    def from_scores(cls, scores: np.ndarray) -> Answer:
        return cls(scores.argmax(axis=1), scores)


def accuracy(answer: Answer, task: Task) -> float:
    """On the queries that have a class."""
    return float(np.mean((answer.predicted == task.query_labels)[task.query_labels != STRAY]))


def micro_f1(answer: Answer, task: Task) -> float:
    return float(f1_score(task.query_labels, answer.predicted, average="micro", zero_division=0))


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


def stray_share(answer: Answer, task: Task) -> float:
    return float(np.mean(task.query_labels == STRAY))


def probability_bins(answer: Answer, task: Task) -> list[list[float]] | None:
    """Of the top probability; or with several labels a text, of each above the first bin."""
    if answer.probabilities is None:
        return None
    if task.query_labels.ndim == 2:  # most are near 0 and right, and would hide any error
        is_open = answer.probabilities >= 1 / _BINS
        return _binned(answer.probabilities[is_open], task.query_labels[is_open])
    return _binned(answer.probabilities.max(axis=1), answer.predicted == task.query_labels)


def confidence_bins(answer: Answer, task: Task) -> list[list[float]] | None:
    if answer.confidence is None:
        return None
    right = answer.predicted == task.query_labels
    return _binned(answer.confidence, right.all(axis=1) if right.ndim == 2 else right)


def _binned(stated: np.ndarray, right: np.ndarray) -> list[list[float]]:
    """For each tenth of the range: its answers, their stated chances, and those that are right."""
    place = np.clip((stated * _BINS).astype(int), 0, _BINS - 1)
    return [np.bincount(place, x, _BINS).tolist() for x in (np.ones(len(place)), stated, right)]


def first_class(answer: Answer, task: Task) -> list[int] | None:
    """Its members; the answers that name it, and the right ones; and both again among the sure."""
    if answer.confidence is None:
        return None
    member, put = task.query_labels == 0, answer.predicted == 0
    sure = put & (answer.confidence >= _SURE)
    return [int(part.sum()) for part in (member, put, put & member, sure, sure & member)]


def strays_by_confidence(answer: Answer, task: Task) -> float | None:
    return None if answer.confidence is None else _stray_area(answer.confidence, task)


def strays_by_probability(answer: Answer, task: Task) -> float | None:
    if answer.probabilities is None:
        return None
    return _stray_area(answer.probabilities.max(axis=1), task)


def _stray_area(stated: np.ndarray, task: Task) -> float | None:
    """The area under the ROC curve for telling the queries that have a class from the strays."""
    belongs = task.query_labels != STRAY
    return None if belongs.all() else float(roc_auc_score(belongs, stated))
