"""Tasks like real tables. Each case is one step from a tidy middle case."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.default_g.sampling import ample, pool
from fewlabel.study.harness.trials import TaskSet
from fewlabel.study.tasks import Task
from fewlabel.study.untidy import untidy_tasks


def sample(
    documents: pl.DataFrame,
    corpus: str,
    seed: int,
    middle: dict[str, Any],
    cases: dict[str, dict[str, Any]],
    test_parity: dict[str, int],
) -> dict[TaskSet, list[Task]]:
    """Cases share their random streams, so they differ only in what they change."""
    tested, sets = pool(documents, "test", test_parity), {}
    for name, changes in cases.items():
        case = middle | changes
        kind = "rare" if "rare" in case else "strays" if "strays" in case else "test"
        drawn_from = documents if case.pop("every_split", False) else tested
        if corpus in case.pop("corpora"):
            with suppress(InputError):  # a small corpus takes part in the cases that it can fill
                tasks = _tasks(drawn_from, (seed, corpus, "grid"), **case)
                sets[TaskSet(kind, case["shots"], name)] = tasks
    return sets


def _tasks(
    documents: pl.DataFrame,
    seed: tuple,
    tasks: int,
    classes: int,
    rare: float | None = None,
    labels: list[str] | None = None,
    names: bool = False,
    copies: dict[str, int] | None = None,
    **shape: Any,
) -> list[Task]:
    """The first class is the `rare` one. With `labels`, the only other is everything else.

    The classes are numbered, unless they keep their `names`.
    """
    if rare and labels:
        classes, shape = 1, shape | {"strays": 1 - rare, "rest": shape["shots"]}
    elif rare:
        shape["shares"] = [rare]
    drawn = untidy_tasks(ample(documents, shape["shots"]), tasks, seed, classes=classes, **shape)
    return [
        replace(
            _with_copies(task, **(copies or {})),
            classes=task.classes if names else tuple(labels or map(str, range(task.n_classes))),
        )
        for task in drawn
    ]


def _with_copies(task: Task, example: int = 0, query: int = 0) -> Task:
    """With so many copies of the first example, and in the pile of the first query."""
    return replace(
        task,
        example_rows=np.append(task.example_rows, task.example_rows[:1].repeat(example)),
        example_labels=np.append(task.example_labels, task.example_labels[:1].repeat(example)),
        pile_rows=task.query_rows[:1].repeat(query),
        pile_labels=task.query_labels[:1].repeat(query),
    )
