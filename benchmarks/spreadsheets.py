"""Tables as a user would have them: a few hundred test documents, the first few labelled."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from fewlabel.study.corpus import in_split, load_corpus
from fewlabel.study.tasks import uneven_tasks
from fewlabel.transfer.fitting import fit_model
from fewlabel.transfer.model import Model

ENGLISH = ("banking77", "clinc150", "stackoverflow", "huffpost", "dmoz", "reuters")
CORPORA = (*ENGLISH, "sib200")


class Sheet(NamedTuple):
    """Rows in random order, with their true labels."""

    texts: pl.Series
    labels: np.ndarray

    def blank(self, labelled: np.ndarray) -> np.ndarray:
        return np.setdiff1d(np.arange(len(self.labels)), labelled)

    def fit(self, labelled: np.ndarray) -> Model:
        pile = self.texts.gather(self.blank(labelled))
        return fit_model(self.texts.gather(labelled), self.labels[labelled], pile)

    def right(self, model: Model, rows: np.ndarray) -> np.ndarray:
        return (
            model.classes[model.scores(self.texts.gather(rows)).argmax(axis=1)] == self.labels[rows]
        )


def sheets(path: str, count: int, rows: int, classes: int) -> Iterator[Sheet]:
    corpus = load_corpus(path)
    tasks = uneven_tasks(
        in_split(corpus, "test"), count, (0, "sheets"), classes=classes, queries=rows
    )
    for number, task in enumerate(tasks):
        places = np.concatenate([task.example_rows, task.query_rows])
        labels = np.concatenate([task.example_labels, task.query_labels])
        order = np.random.default_rng(number).permutation(len(places))
        yield Sheet(corpus["text"].gather(places[order]), labels[order])
