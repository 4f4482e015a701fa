"""A stored task with its place in the study, and the row that records a method's score on it."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from fewlabel.study.corpus import load_corpus
from fewlabel.study.tasks import Task, load_tasks


@dataclass(frozen=True)
class Trial:
    corpus: str
    kind: str  # "test", "holdout", "pile", "bao", or a case of the no-trap grid
    size: int  # the number in the set's name: mostly examples a class
    number: int
    task: Task

    def key(self) -> dict[str, Any]:
        where = {"corpus": self.corpus, "group": self.task.group, "kind": self.kind}
        return where | {"size": self.size, "task": self.number}

    def accuracy(self, predicted: np.ndarray) -> float:
        return float(np.mean(predicted == self.task.query_labels))

    def row(self, method: str, predicted: np.ndarray) -> dict[str, Any]:
        return self.key() | {"method": method, "score": self.accuracy(predicted)}

    def fingerprint(self, texts: pl.Series) -> str:
        """Changes with any example, query or label, so that a kept score is known to be stale."""
        task = self.task
        parts = [texts.gather(rows).to_list() for rows in (task.example_rows, task.query_rows)]
        parts += [task.example_labels.tolist(), task.query_labels.tolist()]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:10]


def load_trials(
    documents: Path, tasks: Path, kinds: Iterable[str] | None = None
) -> tuple[pl.Series, list[Trial]]:
    """A corpus's texts, and its trials of those kinds (of all, by default)."""
    trials = []
    for name, listed in load_tasks(tasks).items():
        kind, _, size = name.rpartition("-")
        if kinds is None or kind in kinds:
            trials += [Trial(documents.stem, kind, int(size), *each) for each in enumerate(listed)]
    return load_corpus(documents)["text"], trials


def rows_used(trials: Iterable[Trial]) -> np.ndarray:
    """The corpus rows that these trials read, sorted."""
    parts = [(t.task.example_rows, t.task.query_rows, t.task.pile_rows) for t in trials]
    return np.unique(np.concatenate([np.empty(0, np.int64), *(r for p in parts for r in p)]))


def only_used(texts: pl.Series, trials: Iterable[Trial]) -> pl.Series:
    """The texts in their places, with those that no trial reads left empty to save work."""
    used = pl.Series(np.isin(np.arange(len(texts)), rows_used(trials)))
    return texts.zip_with(used, pl.Series([""]))
