"""Samplers of the tasks on which the default g meets its peers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.corpus import OFF_TOPIC, in_split
from fewlabel.study.harness.trials import TaskSet
from fewlabel.study.seeds import seeded
from fewlabel.study.tasks import Task, even_tasks, uneven_tasks

_SPARE = 10  # documents that a class needs beside its examples, so that it has queries to give


def uneven(
    documents: pl.DataFrame,
    corpus: str,
    seed: int,
    tasks: dict[str, int],
    shots: list[int],
    classes: int,
    queries: int,
    test_parity: dict[str, int],
    kinds: Sequence[str] = ("test", "holdout", "pile"),
    most: int | None = None,
    pile: int | None = None,
    bao: dict[str, Any] | None = None,
) -> dict[TaskSet, list[Task]]:
    """So many `tasks` of each kind for each language in `test_parity`, and at `most` in all."""
    sets: dict[TaskSet, list[Task]] = {}
    for size in shots:
        with suppress(InputError):  # a small corpus takes part at the sizes that it can fill
            sets |= {
                TaskSet(kind, size): uneven_tasks(
                    pool(documents, "holdout" if kind == "holdout" else "test", test_parity),
                    tasks[kind] * max(len(test_parity), 1),
                    (seed, corpus, "fewshot", kind),
                    classes=classes,
                    shots=size,
                    queries=queries,
                    pile=(pile or queries) if kind == "pile" else 0,
                )[:most]
                for kind in kinds
            }
    return sets | (_bao_sets(in_split(documents, "test"), seed, bao) if bao else {})


def named(
    documents: pl.DataFrame, corpus: str, seed: int, **options: Any
) -> dict[TaskSet, list[Task]]:
    """The tasks of `uneven`, and those of its first size again with no example at all."""
    sets, none = uneven(documents, corpus, seed, **options), np.empty(0, np.int64)
    for first in [name for name in sets if name.kind == "test"][:1]:
        bare = [replace(task, example_rows=none, example_labels=none) for task in sets[first]]
        sets[TaskSet("alone", 0)] = bare
    return sets


def published(
    documents: pl.DataFrame, corpus: str, seed: int, shots: list[int]
) -> dict[TaskSet, list[Task]]:
    """Each group's published split. The holdout asks the smallest about what the largest adds."""
    sets: dict[TaskSet, list[Task]] = {}
    for (group,), rows in documents.group_by("group", maintain_order=True):
        classes = tuple(rows["label"].unique().sort())
        parts = rows.with_columns(pl.col("label").rank("dense") - 1).partition_by(
            "split", as_dict=True
        )
        few, many = (parts[(f"train_{size}",)] for size in (min(shots), max(shots)))
        added = many.join(few, on="text", how="anti", maintain_order="left")
        for size in shots:
            pairs = {"test": (parts[(f"train_{size}",)], parts[("test",)]), "holdout": (few, added)}
            for kind, pair in pairs.items():
                given, asked = (part["row", "label"].to_numpy().T for part in pair)
                task = Task(group, classes, given[0], given[1], asked[0], asked[1], asked[0, :0])
                sets.setdefault(TaskSet(kind, size), []).append(task)
    return sets


def several_labels(
    documents: pl.DataFrame,
    corpus: str,
    seed: int,
    labelled: list[int],
    queries: int,
    tasks: dict[str, int],
) -> dict[TaskSet, list[Task]]:
    """Random rows under all the corpus's labels, so that some labels have no example."""
    classes = tuple(sorted(set().union(*documents["labels"].to_list())))
    marks = documents.select(pl.col("labels").list.contains(c).alias(c) for c in classes)
    labels, sets = marks.to_numpy().astype(np.int64), {}
    for kind, count in tasks.items():
        rows = in_split(documents, kind)["row"].to_numpy().astype(np.int64)
        for size in labelled:
            sets[TaskSet(kind, size)] = drawn = list[Task]()
            for number in range(count):
                order = seeded(seed, corpus, "several", kind, number).permutation(rows)
                asked, given = order[:queries], order[queries : queries + size]
                parts = given, labels[given], asked, labels[asked], order[:0]
                drawn.append(Task(corpus, classes, *parts))
    return sets


def traps(
    documents: pl.DataFrame,
    corpus: str,
    seed: int,
    cases: dict[str, dict[str, Any]],
    queries: int,
    test_parity: dict[str, int],
) -> dict[TaskSet, list[Task]]:
    """The no-trap grid: each case and number of shots that the corpus can fill.

    The large cases need whole classes, so every split serves: the g under test saw none of them.
    """
    documents = pool(documents, "test", test_parity) if test_parity else documents
    sets = {}
    for name, case in cases.items():
        for size, count in zip(case["shots"], case["tasks"], strict=True):
            shots = [size] * case["classes"]
            if "beside" in case:
                shots[1::2] = [case["beside"]] * (case["classes"] // 2)
            with suppress(InputError):
                sets[TaskSet("test", size, name)] = uneven_tasks(
                    ample(documents, max(shots)),
                    max(count, len(test_parity)),
                    (seed, corpus, "trap", name),
                    shots=shots,
                    queries=max(queries, 3 * case["classes"]),
                    shares=[case["share"]] if "share" in case else None,
                )
    return sets


def ample(documents: pl.DataFrame, shots: int) -> pl.DataFrame:
    """Without the classes that so many examples would use up."""
    is_large = pl.len().over("group", "label") >= shots + _SPARE
    return documents.filter(is_large | (pl.col("split") == OFF_TOPIC))


def pool(corpus: pl.DataFrame, split: str, test_parity: dict[str, int]) -> pl.DataFrame:
    """The documents for "test" or "holdout" tasks.

    Translations split by sentence id, since a g must have seen a test sentence in no language.
    """
    if not test_parity:
        return in_split(corpus, split)
    parity = pl.col("group").replace_strict(test_parity, default=None)
    tested = pl.col("item").cast(pl.Int64) % 2 == parity
    return corpus.filter(tested if split == "test" else ~tested)


def _bao_sets(corpus: pl.DataFrame, seed: int, bao: dict[str, Any]) -> dict[TaskSet, list[Task]]:
    corpus = corpus.filter(pl.col("label").is_in(bao["labels"]))
    if corpus["label"].n_unique() < bao["classes"]:
        return {}
    options = {"classes": bao["classes"], "queries": bao["queries"]}
    return {
        TaskSet("bao", size): even_tasks(corpus, bao["tasks"], (seed, "bao"), shots=size, **options)
        for size in bao["shots"]
    }
