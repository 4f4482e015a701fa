"""The no-trap grid: tasks far from the usual ten classes of two or eight examples."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.corpus import load_corpus
from fewlabel.study.default_g.sampling import pool
from fewlabel.study.tasks import Task, save_tasks, uneven_tasks

_SPARE = 10  # documents that a class needs beside its examples, so that it has queries to give


def sample(
    corpus: str,
    documents: Path,
    tasks: Path,
    seed: int,
    cases: dict[str, dict[str, Any]],
    queries: int,
    test_parity: dict[str, int],
) -> None:
    """Store a set `CASE-N` for each case and number of shots that the corpus can fill.

    The large cases need whole classes, so every split serves: the g under test saw none of them.
    """
    table = load_corpus(documents)
    table = pool(table, "test", test_parity) if test_parity else table
    sets: dict[str, list[Task]] = {}
    for name, case in cases.items():
        for size, count in zip(case["shots"], case["tasks"], strict=True):
            shots = [size] * case["classes"]
            if "beside" in case:
                shots[1::2] = [case["beside"]] * (case["classes"] // 2)
            ample = pl.len().over("group", "label") >= max(shots) + _SPARE
            with suppress(InputError):
                sets[f"{name}-{size}"] = uneven_tasks(
                    table.filter(ample),
                    max(count, len(test_parity)),
                    (seed, corpus, "trap", name),
                    shots=shots,
                    queries=max(queries, 3 * case["classes"]),
                    shares=[case["share"]] if "share" in case else None,
                    off_topic=queries // 2 if case.get("off_topic") else 0,
                )
    save_tasks(sets, tasks)
