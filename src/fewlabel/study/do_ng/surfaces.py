"""The source tables of Figure 1 and of the picture of g."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from fewlabel.study.do_ng.names import BAYES, TFIDF
from fewlabel.study.do_ng.score_g import load_g
from fewlabel.study.do_ng.solved import StoredTasks
from fewlabel.study.tables import write_csv
from fewlabel.transfer.do_ng.statistics import FLOORS

_DOT_WIDTH, _CELL_WIDTH = 0.025, 0.5  # in log share of words
_ABSENT = float(np.log(FLOORS[0]))
_LEAST_PAIRS = 20  # of words and classes in a cell: g means little where it met fewer
_AXES = ["log_word_share", "log_document_share"]


def tabulate_surfaces(
    corpora: list[Path],
    tasks: list[Path],
    models: list[Path],
    statistics: Path,
    surfaces: Path,
    names: list[str],
) -> None:
    """`statistics` is for the first corpus: how many pairs of a word and a class have each u."""
    counted = [_count_pairs(*files) for files in zip(corpora, tasks, strict=True)]
    write_csv(_binned(counted[0], _DOT_WIDTH), statistics)

    drawn = [
        _surface(f"g from {name}", load_g(model), _common_points(pairs))
        for pairs, model, name in zip(counted, models, names, strict=True)
    ]
    points = pl.concat(drawn).select(_AXES).unique().sort(_AXES).to_numpy()
    drawn.append(_surface(BAYES, lambda u: u[:, 0], points))
    drawn.append(_surface(TFIDF, lambda u: np.exp(u[:, 0]) * u[:, 1] ** 2, points))
    write_csv(pl.concat(drawn), surfaces)


def _count_pairs(corpus: Path, tasks: Path) -> pl.DataFrame:
    parts = []
    for task in StoredTasks(corpus, tasks, ("train",)).solved("train"):
        points, index = task.tally.statistics("task")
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
