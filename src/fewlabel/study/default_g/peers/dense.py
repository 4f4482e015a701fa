"""Classifiers on a unit vector for each document, with and without unlabelled text."""

from functools import cache
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.semi_supervised import LabelSpreading, SelfTrainingClassifier

from fewlabel.study.default_g.peers.linear import fitted_answer
from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.trials import Corpus, Trial
from fewlabel.study.tasks import Task
from fewlabel.text.encoder import encode
from fewlabel.text.vectors import wordllama_table

_ROUNDS = 5


def static_vectors(texts: pl.Series) -> np.ndarray:
    """WordLlama's own embedding: the mean of the text's token vectors, at unit length."""
    encodings = wordllama_table().tokenizer.encode_batch(texts.to_list(), add_special_tokens=False)
    ids = [np.array(encoding.ids, np.int32) for encoding in encodings]
    starts = np.cumsum([0, *map(len, ids)])
    used, columns = np.unique(np.concatenate(ids), return_inverse=True)
    counts = csr_array((np.ones(starts[-1], np.float32), columns, starts), (len(ids), len(used)))
    return normalize(counts @ wordllama_table().vectors[used].astype(np.float32))


def on_vectors(
    corpus: Corpus, trial: Trial, way: str, encoder: str | None = None, **settings: Any
) -> Answer:
    """The ways in _WITH_PILE learn from the task's pile, or else from its queries."""
    vectors, task = _vectors(corpus, encoder), trial.task
    if way in _WITH_PILE:
        return Answer(_WITH_PILE[way](vectors, task, **settings))
    parts = vectors[task.example_rows], task.example_labels, vectors[task.query_rows]
    return _nearest(*parts) if way == "nearest" else fitted_answer(_regression(**settings), *parts)


def nearest_example(corpus: Corpus, trial: Trial) -> Answer | dict:
    """On static vectors, made for just this task: few of an experiment's tasks may need them."""
    task = trial.task
    if not len(task.example_rows):
        return {}
    examples, queries = (
        static_vectors(corpus.texts.gather(rows)) for rows in (task.example_rows, task.query_rows)
    )
    return _nearest(examples, task.example_labels, queries)


def _nearest(examples: np.ndarray, labels: np.ndarray, queries: np.ndarray) -> Answer:
    """The cosine stands for its confidence."""
    cosines = queries @ examples.T
    return Answer(labels[cosines.argmax(axis=1)], confidence=cosines.max(axis=1))


@cache
def _vectors(corpus: Corpus, encoder: str | None) -> np.ndarray:
    return encode(encoder, corpus.texts) if encoder else static_vectors(corpus.texts)


def _regression(c: float, weights: str | None = "balanced") -> LogisticRegression:
    return LogisticRegression(alpha=1 / c, class_weight=weights, max_iter=1000)


def _with_pile(vectors: np.ndarray, task: Task) -> tuple[np.ndarray, np.ndarray]:
    """The examples and then the unlabelled documents, whose label is -1."""
    pile = task.pile_rows if len(task.pile_rows) else task.query_rows
    labels = np.concatenate([task.example_labels, np.full(len(pile), -1)])
    return vectors[np.concatenate([task.example_rows, pile])], labels


def _soft(
    vectors: np.ndarray, task: Task, sharpness: float, weight: float, centred: bool
) -> np.ndarray:
    """Nearest class mean, where each round adds the unlabelled text by its probabilities."""
    known, labels = _with_pile(vectors, task)
    centre = known.mean(axis=0) if centred else 0
    known = normalize(known - centre)
    pile = known[labels < 0]
    sums = np.eye(task.n_classes)[task.example_labels].T @ known[labels >= 0]
    means = normalize(sums)
    for _ in range(_ROUNDS):
        means = normalize(sums + weight * softmax(sharpness * pile @ means.T, axis=1).T @ pile)
    return ((vectors[task.query_rows] - centre) @ means.T).argmax(axis=1)


def _spread(vectors: np.ndarray, task: Task, gamma: float, alpha: float) -> np.ndarray:
    model = LabelSpreading(gamma=gamma, alpha=alpha, max_iter=200).fit(*_with_pile(vectors, task))
    if len(task.pile_rows):
        return model.predict(vectors[task.query_rows])
    return model.transduction_[len(task.example_rows) :]


def _self_train(vectors: np.ndarray, task: Task) -> np.ndarray:
    known, labels = _with_pile(vectors, task)
    each_round = max(int(np.sum(labels < 0)) // (_ROUNDS + 1), 1)
    model = SelfTrainingClassifier(
        _regression(10), criterion="k_best", k_best=each_round, max_iter=_ROUNDS
    )
    return model.fit(known, labels).predict(vectors[task.query_rows])


_WITH_PILE: dict[str, Any] = {
    "soft means": _soft,
    "LabelSpreading": _spread,
    "SelfTrainingClassifier": _self_train,
}
