"""The source tables of Figure 1 and of the picture of g."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from fewlabel.study.do_ng.learned import load_variants
from fewlabel.study.do_ng.names import G
from fewlabel.study.do_ng.solved import solved
from fewlabel.study.harness.trials import load_trials
from fewlabel.study.tables import write_table
from fewlabel.transfer.do_ng.statistics import FLOORS

_DOT_WIDTH, _CELL_WIDTH = 0.025, 0.5  # in log share of words
_ABSENT = float(np.log(FLOORS[0]))
_LEAST_PAIRS = 20  # of words and classes in a cell: g means little where it met fewer
_AXES = ["log_word_share", "log_document_share"]


def tabulate_surfaces(
    documents: list[Path],
    tasks: list[Path],
    models: list[Path],
    statistics: Path,
    surfaces: Path,
    seed: int,
) -> None:
    """`statistics` is for the first corpus: how many pairs of a word and a class have each u."""
    counted = [_count_pairs(*files, seed) for files in zip(documents, tasks, strict=True)]
    write_table(_binned(counted[0], _DOT_WIDTH), statistics)

    drawn = [
        _surface(f"g from {model.stem}", load_variants(model)[seed, "", G], _common_points(pairs))
        for pairs, model in zip(counted, models, strict=True)
    ]
    points = pl.concat(drawn).select(_AXES).unique().sort(_AXES).to_numpy()
    drawn.append(_surface("naive Bayes", lambda u: u[:, 0], points))
    drawn.append(_surface("TFIDF", lambda u: np.exp(u[:, 0]) * u[:, 1] ** 2, points))
    write_table(pl.concat(drawn), surfaces)


def _count_pairs(documents: Path, tasks: Path, seed: int) -> pl.DataFrame:
    (corpus, trials), parts = load_trials(documents, tasks, ["train"]), []
    for task in (trial.task for trial in trials if trial.seed == seed):
        points, index = solved(corpus, task).tally.statistics("task")
        parts.append(np.column_stack([points, np.bincount(index.ravel(), minlength=len(points))]))
    return pl.DataFrame(np.concatenate(parts), [*_AXES, "pairs"], orient="row")


def _binned(pairs: pl.DataFrame, width: float) -> pl.DataFrame:
    binned = pairs.with_columns((pl.col(_AXES[0]) / width).round() * width)
    summed = binned.group_by(_AXES).agg(pl.sum("pairs").cast(pl.Int64))
    return summed.filter(pl.col("pairs") > 0).sort(_AXES)


def _common_points(pairs: pl.DataFrame) -> np.ndarray:
    cells = _binned(pairs.filter(pl.col(_AXES[0]) > _ABSENT), _CELL_WIDTH)
    common = pl.col("pairs") >= pl.min_horizontal(_LEAST_PAIRS, pl.max("pairs"))
    return cells.filter(common).select(_AXES).to_numpy()


def _surface(
    method: str, g: Callable[[np.ndarray], np.ndarray], points: np.ndarray
) -> pl.DataFrame:
    """What a word adds to a class that has it over one that does not, scaled to at most 1.

    Only that difference matters, as whatever is the same for every class cancels.
    """
    weights = g(points) - g(np.column_stack([np.full(len(points), _ABSENT), points[:, 1]]))
    scaled = weights / (np.abs(weights).max(initial=0) or 1)
    columns = pl.DataFrame(np.column_stack([points, scaled]), [*_AXES, "weight"], orient="row")
    return columns.select(pl.lit(method).alias("method"), pl.all())
