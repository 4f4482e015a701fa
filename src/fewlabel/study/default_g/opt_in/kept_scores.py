"""Per-task scores of the slow methods, committed so that the default run can pair with them."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from fewlabel.study.default_g.trials import Trial, load_trials
from fewlabel.study.scores import load_scores
from fewlabel.study.tables import read_table, write_csv

KEY = ["corpus", "group", "kind", "size", "task"]


def keep_scores(
    trials: Iterable[Trial],
    texts: pl.Series,
    answer: Callable[[Trial], Mapping[str, np.ndarray]],
    path: Path,
) -> None:
    """Write a row for each test trial: its fingerprint, and a column for each method."""
    rows: list[dict[str, Any]] = [
        trial.key()
        | {"fingerprint": trial.fingerprint(texts)}
        | {method: trial.accuracy(predicted) for method, predicted in answer(trial).items()}
        for trial in trials
        if trial.kind == "test"
    ]
    pl.DataFrame(rows).write_parquet(path)


def collect(parts: list[Path], table: Path) -> None:
    write_csv(load_scores(parts), table)


def fresh_scores(tables: list[Path], documents: list[Path], tasks: list[Path]) -> pl.DataFrame:
    """Kept scores in the long format, less those of tasks that are no longer the same."""
    current = []
    for files in zip(documents, tasks, strict=True):
        texts, trials = load_trials(*files, ["test"])
        current += [trial.key() | {"fingerprint": trial.fingerprint(texts)} for trial in trials]
    found = [
        read_table(path)
        .cast({"fingerprint": pl.String})
        .join(pl.DataFrame(current), on=[*KEY, "fingerprint"], maintain_order="left")
        .drop("fingerprint")
        .unpivot(index=KEY, variable_name="method", value_name="score")
        for path in tables
    ]
    return pl.concat(found, how="vertical_relaxed")
