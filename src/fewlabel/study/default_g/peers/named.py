"""Peers that get the classes' names, each as one more example of its class."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np
import polars as pl
from sklearn.metrics import precision_recall_curve

from fewlabel.study.corpus import load_codebook
from fewlabel.study.default_g.peers import dense, svm
from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.naming import real_names
from fewlabel.study.harness.trials import Corpus, Trial
from fewlabel.text.names import class_texts


def on_terms(corpus: Corpus, trial: Trial, described: bool = True, **settings: Any) -> Answer:
    return _decided(svm.svm(*with_names(corpus, trial, described), **settings), trial)


def on_vectors(corpus: Corpus, trial: Trial, described: bool = True, **settings: Any) -> Answer:
    return _decided(dense.on_vectors(*with_names(corpus, trial, described), **settings), trial)


@lru_cache(maxsize=2)
def with_names(corpus: Corpus, trial: Trial, described: bool) -> tuple[Corpus, Trial]:
    task, (extended, rows) = trial.task, _extended(corpus)
    several = task.query_labels.ndim == 2
    labels = np.eye(task.n_classes, dtype=int) if several else np.arange(task.n_classes)
    task = replace(
        task,
        example_rows=np.append(task.example_rows, [rows[c, described] for c in task.classes]),
        example_labels=np.concatenate([task.example_labels, labels]),
    )
    return extended, replace(trial, task=task)


@cache
def _extended(corpus: Corpus) -> tuple[Corpus, dict[tuple[str, bool], int]]:
    """The corpus with each name's words, split as ours splits them, and the rows of those."""
    classes = list(load_codebook(corpus.path))
    codebook, texts = real_names(corpus, classes), {}
    for described in True, False:
        descriptions = [each if described else None for each in codebook.values()]
        words = class_texts(list(codebook), descriptions, codebook)
        for label, name, text in zip(classes, codebook, words, strict=True):
            texts[label, described] = text or name
    extended = replace(corpus, texts=pl.concat([corpus.texts, pl.Series(list(texts.values()))]))
    return extended, {key: row for row, key in enumerate(texts, len(corpus.texts))}


def _decided(answer: Answer, trial: Trial) -> Answer:
    truth = trial.task.query_labels
    if truth.ndim == 1 or answer.scores is None:
        return answer
    return Answer(at_best_threshold(answer.scores, truth))


def at_best_threshold(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The threshold is chosen for micro F1 on the right answers, a help that no user has."""
    precision, recall, thresholds = precision_recall_curve(truth.ravel(), scores.ravel())
    f1 = precision * recall / np.maximum(precision + recall, 1e-12)
    return (scores >= thresholds[f1[:-1].argmax()]).astype(int)
