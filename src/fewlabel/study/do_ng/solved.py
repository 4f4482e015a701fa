"""Stored tasks as word counts, and how many of their queries some scores get right."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from fewlabel.study.corpus import load_corpus
from fewlabel.study.tasks import Task, load_tasks
from fewlabel.text.words import WordCounts, count_words
from fewlabel.transfer.do_ng.problems import SolvedTask
from fewlabel.transfer.do_ng.statistics import Tally


class StoredTasks:
    """The sets that `sample_tasks` wrote."""

    def __init__(self, corpus: Path, tasks: Path, splits: tuple[str, ...]) -> None:
        stored = load_tasks(tasks)
        self.sizes = sorted({int(key.split()[1]) for key in stored})
        self._sets = {key: listed for key, listed in stored.items() if key.split()[0] in splits}
        every = [task for listed in self._sets.values() for task in listed]
        rows = [rows for task in every for rows in (task.example_rows, task.query_rows)]
        self._rows = np.unique(np.concatenate(rows))
        self._counts = count_words(load_corpus(corpus)["text"].gather(self._rows))

    def solved(self, split: str, shots: int | None = None) -> Iterator[SolvedTask]:
        """That split's tasks, of one size or of all."""
        for size in self.sizes if shots is None else [shots]:
            for task in self._sets[f"{split} {size}"]:
                yield solve(lambda rows: self._counts.take(np.searchsorted(self._rows, rows)), task)


def solve(counts_of: Callable[[np.ndarray], WordCounts], task: Task) -> SolvedTask:
    """`counts_of` counts some rows of the corpus. Only the examples make the vocabulary."""
    tally = Tally(counts_of(task.example_rows), task.example_labels, task.n_classes)
    return SolvedTask(tally, tally.align(counts_of(task.query_rows)), task.query_labels)


def credit(scores: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """Each query's chance of being right, if a tie for the top score is broken at random.

    Ties are common in short texts, and rounding errors must not decide them.
    """
    top = scores.max(axis=1, keepdims=True)
    tied = scores >= top - 1e-9 * np.maximum(np.abs(top), 1)
    return tied[np.arange(len(answers)), answers] / tied.sum(axis=1)


def accuracy(scores: np.ndarray, answers: np.ndarray) -> float:
    return float(credit(scores, answers).mean())


def first_best(accuracies: list[float]) -> int:
    return int(np.argmax(np.round(accuracies, 9)))
