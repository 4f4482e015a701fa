"""Samplers of the tasks on which the default g meets its peers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.corpus import in_split
from fewlabel.study.harness.trials import TaskSet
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
                    pile=queries if kind == "pile" else 0,
                )[:most]
                for kind in kinds
            }
    return sets | (_bao_sets(in_split(documents, "test"), seed, bao) if bao else {})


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
            ample = pl.len().over("group", "label") >= max(shots) + _SPARE
            with suppress(InputError):
                sets[TaskSet("test", size, name)] = uneven_tasks(
                    documents.filter(ample),
                    max(count, len(test_parity)),
                    (seed, corpus, "trap", name),
                    shots=shots,
                    queries=max(queries, 3 * case["classes"]),
                    shares=[case["share"]] if "share" in case else None,
                    off_topic=queries // 2 if case.get("off_topic") else 0,
                )
    return sets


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
