"""Tasks with their places in an experiment, stored so that every method sees the same ones."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from fewlabel.atomic import atomic_path
from fewlabel.errors import InputError
from fewlabel.study.corpus import load_corpus
from fewlabel.study.harness.plan import function_named
from fewlabel.study.tasks import Task

_ARRAYS = [field.name for field in fields(Task) if field.type is np.ndarray]


class TaskSet(NamedTuple):
    """A sampler returns a list of tasks for each of these."""

    kind: str  # "train", "holdout", "test", or another kind that some method asks for
    shots: int
    case: str = ""  # each case is tuned and tabulated by itself


@dataclass(frozen=True, eq=False)
class Trial:
    seed: int
    kind: str
    shots: int
    case: str
    number: int
    task: Task

    def key(self) -> dict[str, Any]:
        cell = {"seed": self.seed, "case": self.case, "kind": self.kind, "shots": self.shots}
        return {"group": self.task.group, **cell, "task": self.number}


@dataclass(frozen=True, eq=False)
class Corpus:
    """The texts that tasks point into. Methods `@cache` what they make of it."""

    texts: pl.Series
    path: Path


def sample(
    corpus: str, documents: Path, tasks: Path, sampler: str, options: dict, seeds: list[int]
) -> None:
    table, draw = load_corpus(documents), function_named(sampler)
    rows = [
        {"seed": seed, **name._asdict(), "number": number}
        | {"group": task.group, "classes": list(task.classes)}
        | {array: getattr(task, array).tolist() for array in _ARRAYS}
        for seed in seeds
        for name, listed in draw(table, corpus, seed, **options).items()
        for number, task in enumerate(listed)
    ]
    if not rows:
        raise InputError(f"no two classes of {corpus} have enough documents for a task; add some")
    with atomic_path(tasks) as draft:
        pl.DataFrame(rows, infer_schema_length=None).rechunk().write_parquet(draft)


def load_trials(documents: Path, tasks: Path, kinds: Iterable[str]) -> tuple[Corpus, list[Trial]]:
    """The trials of those kinds. Texts that none of them reads are left empty, to save work."""
    stored = pl.read_parquet(tasks, glob=False).filter(pl.col("kind").is_in(list(kinds)))
    texts, trials = load_corpus(documents)["text"], []
    used = np.zeros(len(texts), bool)
    for seed, kind, shots, case, number, group, classes, *arrays in stored.iter_rows():
        task = Task(group, tuple(classes), *(np.array(array, np.int64) for array in arrays))
        trials.append(Trial(seed, kind, shots, case, number, task))
        used[np.concatenate([task.example_rows, task.query_rows, task.pile_rows])] = True
    return Corpus(texts.zip_with(pl.Series(used), pl.Series([""])), documents), trials


def grouped(trials: Iterable[Trial], *by: str) -> dict[tuple, list[Trial]]:
    groups: dict[tuple, list[Trial]] = {}
    for trial in trials:
        groups.setdefault(tuple(getattr(trial, name) for name in by), []).append(trial)
    return groups
