"""The no-trap grid: tasks far from the usual ten classes of two or eight examples."""

from pathlib import Path

import polars as pl

from fewlabel.study.default_g.methods import OURS, OURS_QUERIES
from fewlabel.study.harness.tabulate import lead, load_measure
from fewlabel.study.scores import load_scores
from fewlabel.study.tables import write_table

_CELL = ["corpus", "case", "shots"]
_SVM = "the better SVM"


def tabulate(scores: list[Path], table: Path) -> None:
    """A row for each cell. The better SVM is picked on the cell's own tasks, which favours it."""
    found, is_ours = load_measure(scores), pl.col("method").is_in([OURS, OURS_QUERIES])
    svms = found.filter(~is_ours)
    best = (
        svms.group_by(*_CELL, "method", maintain_order=True)
        .agg(pl.mean("score"))
        .group_by(_CELL)
        .agg(pl.col("method").get(pl.col("score").arg_max()))
    )
    better = svms.join(best, on=[*_CELL, "method"]).with_columns(method=pl.lit(_SVM))
    paired = pl.concat([found.filter(is_ours), better])
    cells = (
        load_scores(scores)
        .filter(method=OURS)
        .group_by(_CELL, maintain_order=True)
        .agg(pl.max("classes"), tasks=pl.len(), accuracy=pl.mean("accuracy"))
    )
    for name, pair in {"lead": (OURS, _SVM), "gain": (OURS_QUERIES, OURS)}.items():
        columns = {name: "difference", f"{name}_low": "low", f"{name}_high": "high"}
        gaps = lead(paired, *pair, _CELL).select(*_CELL, **columns)
        cells = cells.join(gaps, on=_CELL, maintain_order="left")
    write_table(cells, table)
