"""Per-task scores in one long format, and what the report says about them.

A table of scores has the columns `method`, `task` and `score`, and any others that say where the
score was measured, such as `corpus`, `shots` or `metric`. Those others and `task` name one task.
"""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike, fspath
from typing import Any

import numpy as np
import polars as pl
from scipy.special import stdtrit

from fewlabel.atomic import atomic_path

HOLDS, FAILS, UNDECIDED = "holds", "fails", "undecided"


def save_scores(
    scores: pl.DataFrame | Iterable[Mapping[str, Any]], path: str | PathLike[str]
) -> None:
    table = pl.DataFrame(scores, infer_schema_length=None).cast({"score": pl.Float64})
    if not table["score"].is_finite().fill_null(False).all():
        raise ValueError(f"a score for {path} is missing")
    if table.select("method", *_task_columns(table)).is_duplicated().any():
        raise ValueError(f"a method has two scores for one task in {path}")
    with atomic_path(path) as draft:
        table.write_parquet(draft)


def load_scores(paths: str | PathLike[str] | Iterable[str | PathLike[str]]) -> pl.DataFrame:
    listed = [paths] if isinstance(paths, str | PathLike) else paths
    return pl.concat(
        [pl.read_parquet(fspath(path), glob=False) for path in listed], how="diagonal_relaxed"
    )


def summarise(scores: pl.DataFrame, by: Sequence[str], across: str | None = None) -> pl.DataFrame:
    """For each value of `by`: `mean`, its 95% t interval from `low` to `high`, and `tasks`.

    With `across="corpus"`, each corpus counts the same however many tasks it has, and the interval
    is over the tasks of those corpora, with Satterthwaite's degrees of freedom.
    """
    keys = list(by) or ["_all"]
    strata = (
        scores.with_columns(_all=0)
        .group_by(*keys, *([across] if across else []), maintain_order=True)
        .agg(mean=pl.mean("score"), variance=pl.var("score") / pl.len(), tasks=pl.len())
    )
    variance, tasks = pl.col("variance").fill_null(np.nan), pl.col("tasks")
    pooled = strata.group_by(keys, maintain_order=True).agg(
        pl.mean("mean"),
        tasks.sum(),
        error=variance.sum().sqrt() / pl.len(),
        freedom=(variance.sum() ** 2 / (variance**2 / (tasks - 1)).sum()).fill_nan(1.0),
    )
    reach = pl.Series(stdtrit(pooled["freedom"].to_numpy(), 0.975) * pooled["error"].to_numpy())
    reach = reach.fill_nan(None)  # one task gives no interval
    return pooled.select(
        *by, "mean", low=pl.col("mean") - reach, high=pl.col("mean") + reach, tasks="tasks"
    )


def paired_difference(
    scores: pl.DataFrame,
    method: str,
    against: str,
    by: Sequence[str] = (),
    across: str | None = None,
) -> pl.DataFrame:
    """`method` less `against` on the tasks that both have: `difference`, interval and `verdict`."""
    return summarise(paired_gaps(scores, method, against), by, across).select(
        *by,
        method=pl.lit(method),
        against=pl.lit(against),
        difference="mean",
        low="low",
        high="high",
        tasks="tasks",
        verdict=verdict(),
    )


def paired_gaps(scores: pl.DataFrame, method: str, against: str) -> pl.DataFrame:
    """`method`'s rows, with the score of `against` on the same task taken off."""
    keys = _task_columns(scores)
    ours, theirs = (scores.filter(pl.col("method") == name) for name in (method, against))
    pairs = ours.join(theirs, on=keys, validate="1:1", nulls_equal=True, maintain_order="left")
    if pairs.is_empty():
        raise ValueError(f"{method} and {against} have no task in common")
    return pairs.with_columns(pl.col("score") - pl.col("score_right")).select(scores.columns)


def verdict(threshold: float = 0.0) -> pl.Expr:
    """Whether the interval from `low` to `high` lies above the threshold, below it, or neither."""
    above, below = pl.col("low") > threshold, pl.col("high") < threshold
    decided = pl.when(above).then(pl.lit(HOLDS)).when(below).then(pl.lit(FAILS))
    return decided.otherwise(pl.lit(UNDECIDED))


def _task_columns(scores: pl.DataFrame) -> list[str]:
    return ["task", *(name for name in scores.columns if name not in ("method", "task", "score"))]
