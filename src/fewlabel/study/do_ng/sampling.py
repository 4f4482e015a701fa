"""Samplers of Do and Ng's training, holdout and test tasks."""

from dataclasses import replace
from typing import Any

import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.corpus import SPLITS, in_split
from fewlabel.study.harness.trials import TaskSet
from fewlabel.study.tasks import Task, even_tasks

Sets = dict[TaskSet, list[Task]]


def whole_corpus(
    documents: pl.DataFrame, corpus: str, seed: int, stream: str, **shape: Any
) -> Sets:
    return _draw(_splits(documents), (seed, "paper", stream, corpus), "", **shape)


def unseen_categories(
    documents: pl.DataFrame, corpus: str, seed: int, categories: list[str], **shape: Any
) -> Sets:
    """A case for each category, from which only its test tasks come."""
    sets: Sets = {}
    for category in categories:
        parts = _leave_out(_splits(documents), category)
        sets |= _draw(parts, (seed, "paper", "table1", category), category, **shape)
    return sets


def each_length(documents: pl.DataFrame, corpus: str, seed: int, **shape: Any) -> Sets:
    """A case for each length of a resized corpus."""
    sets: Sets = {}
    for (words,), part in documents.group_by("words", maintain_order=True):
        sets |= _draw(_splits(part), (seed, "paper", "lengths", corpus), str(words), **shape)
    return sets


def _splits(documents: pl.DataFrame) -> dict[str, pl.DataFrame]:
    return {split: in_split(documents, split) for split in SPLITS}


def _draw(
    parts: dict[str, pl.DataFrame],
    stream: tuple[int | str, ...],
    case: str,
    tasks: dict[str, int],
    shots: list[int],
    **shape: int,
) -> Sets:
    """Each split's tasks, at each size that the documents can serve."""
    sets: Sets = {}
    for size in sorted(shots):
        try:
            drawn = {
                split: even_tasks(part, tasks[split], (*stream, split, size), shots=size, **shape)
                for split, part in parts.items()
            }
        except InputError:
            if not sets:
                raise
            break
        # Fewer classes would make a task easier, and the curve would rise for that reason.
        smallest = sets.get(TaskSet("test", min(shots), case), drawn["test"])
        if _fewest_classes(drawn["test"]) < _fewest_classes(smallest):
            break
        drawn["train"] = [with_one_query(task) for task in drawn["train"]]
        sets |= {TaskSet(split, size, case): listed for split, listed in drawn.items()}
    return sets


def _leave_out(parts: dict[str, pl.DataFrame], category: str) -> dict[str, pl.DataFrame]:
    known = parts["test"]["group"].unique().sort().to_list()
    if category not in known or len(known) < 2:
        raise InputError(
            f"Table 1 needs the category {category} and another, but the corpus has {known}; "
            "correct paper.table1 in the config"
        )
    chosen = pl.col("group") == category
    return {split: part.filter(chosen == (split == "test")) for split, part in parts.items()}


def with_one_query(task: Task) -> Task:
    """Queries are in random order, so the first is a document of a random class."""
    return replace(task, query_rows=task.query_rows[:1], query_labels=task.query_labels[:1])


def _fewest_classes(tasks: list[Task]) -> int:
    return min(task.n_classes for task in tasks)
