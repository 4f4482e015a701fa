"""The grid's committed tables. A cell pools the queries of all its tasks."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from fewlabel.study.default_g.calibration import pooled_confidence, reliability, share
from fewlabel.study.default_g.methods import NEAREST, OURS, OURS_QUERIES
from fewlabel.study.harness.tabulate import KEY, lead
from fewlabel.study.scores import load_scores
from fewlabel.study.tables import write_table

POOLED = "all"
_CELL = ["case", "dataset"]
_MEANS = ["classes", "stray_share", "accuracy", "auc_confidence", "auc_probability", "auc_cosine"]


def tabulate(scores: list[Path], order: list[str], table: Path, bins: Path) -> None:
    cells, curves = grid_tables(load_scores(scores), order)
    write_table(cells, table)
    write_table(curves, bins)


def grid_tables(scores: pl.DataFrame, order: list[str]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A row for each case, data set and method; and the pooled cells' reliability bins."""
    cosines = scores.filter(method=NEAREST).select(*KEY, auc_cosine="auc_confidence")
    ours = scores.remove(method=NEAREST).join(cosines, on=KEY, how="left", maintain_order="left")
    # A data set is a corpus or, where a case has only one, each of its languages or other groups.
    alone = pl.col("corpus").n_unique().over("case") == 1
    each = ours.with_columns(dataset=pl.when(alone).then("group").otherwise("corpus"))
    each = each.filter(pl.col("dataset").n_unique().over("case") > 1)
    ours = pl.concat([ours.with_columns(dataset=pl.lit(POOLED)), each])
    ours = ours.sort(pl.col("case").cast(pl.Enum(order)), maintain_order=True)

    rows, curves = [], []
    for (case, dataset, method), tasks in ours.group_by(*_CELL, "method", maintain_order=True):
        place, binned = {"case": case, "dataset": dataset, "method": method}, _stack(tasks, "bins")
        rows.append(
            place
            | {"kind": tasks["kind"][0], "shots": tasks["shots"][0], "tasks": len(tasks)}
            | {"rows": int(binned[:, 0].sum())}
            | {name: tasks[name].mean() for name in _MEANS}
            | pooled_confidence(binned)
            | _rare_class(_stack(tasks, "first_class") * (tasks["kind"][0] == "rare"))
        )
        if dataset == POOLED:
            curves += [{"case": case, "method": method} | row for row in reliability(binned)]
    accuracies = ours.select(*KEY, "dataset", "method", score="accuracy")
    gains = lead(accuracies, OURS_QUERIES, OURS, _CELL).select(
        *_CELL, "method", pile_gain="difference", pile_low="low", pile_high="high"
    )
    cells = pl.DataFrame(rows, infer_schema_length=None)
    cells = cells.join(gains, on=[*_CELL, "method"], how="left", maintain_order="left")
    return cells, pl.DataFrame(curves)


def _stack(tasks: pl.DataFrame, measure: str) -> np.ndarray:
    return np.array(tasks[measure].to_list())


def _rare_class(tallies: np.ndarray) -> dict[str, Any]:
    members, put, right, sure, sure_right = tallies.sum(axis=0).tolist()
    return {
        "rare_f1": share(2 * right, members + put),
        "rare_sure_rows": sure if members else None,
        "rare_sure_right": share(sure_right, sure),
    }
