"""Tasks like real tables, in which some texts fit none of the classes."""

from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from fewlabel.study.corpus import OFF_TOPIC
from fewlabel.study.seeds import Seed, seeded
from fewlabel.study.tasks import STRAY, Task, uneven_tasks

REST = "other"


def untidy_tasks(
    corpus: pl.DataFrame,
    count: int,
    seed: Seed,
    *,
    strays: float = 0,
    near: bool = True,
    rest: int = 0,
    queries: int = 150,
    pile: int = 0,
    **shape: Any,
) -> list[Task]:
    """Uneven tasks in which the share `strays` of the queries and of the pile has the label STRAY.

    Strays are documents of the classes left out or, unless `near`, the corpus's own off-topic ones
    if it has any. With `rest`, they are a last class, which has that many examples.
    """
    shape |= {"queries": max(round(queries * (1 - strays)), 1), "pile": round(pile * (1 - strays))}
    tasks = uneven_tasks(corpus, count, seed, **shape)
    if not strays:
        return tasks
    return [
        _with_strays(seeded(seed, "strays", number), corpus, task, strays, near, rest)
        for number, task in enumerate(tasks)
    ]


def _with_strays(
    rng: np.random.Generator, corpus: pl.DataFrame, task: Task, share: float, near: bool, rest: int
) -> Task:
    outside = corpus.filter(pl.col("split") == OFF_TOPIC)
    if near or outside.is_empty():
        outside = corpus.filter(pl.col("group") == task.group, ~pl.col("label").is_in(task.classes))
    rows = rng.permutation(outside["row"].sort().to_numpy().astype(np.int64))
    examples, rows = np.split(rows, [min(rest, len(rows) // 2)])
    wanted = np.array([len(task.query_rows), len(task.pile_rows)]) * share / (1 - share)
    sizes = (wanted * min(1, len(rows) / wanted.sum())).astype(int)
    label = task.n_classes if len(examples) else STRAY

    def mixed(own: np.ndarray, labels: np.ndarray, more: np.ndarray) -> list[np.ndarray]:
        order = rng.permutation(len(own) + len(more))
        return [np.append(own, more)[order], np.append(labels, np.full(len(more), label))[order]]

    queries, query_labels = mixed(task.query_rows, task.query_labels, rows[: sizes[0]])
    pile, pile_labels = mixed(task.pile_rows, task.pile_labels, rows[sizes[0] : sizes.sum()])
    return replace(
        task,
        classes=(*task.classes, *[REST] * (label != STRAY)),
        example_rows=np.append(task.example_rows, examples),
        example_labels=np.append(task.example_labels, np.full(len(examples), label)),
        query_rows=queries,
        query_labels=query_labels,
        pile_rows=pile,
        pile_labels=pile_labels,
    )
