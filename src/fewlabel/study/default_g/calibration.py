"""Expected calibration error, over all the queries of a data set's tasks."""

import numpy as np
import polars as pl

from fewlabel.study.harness.tabulate import mean_name
from fewlabel.study.seeds import seeded

_RESAMPLES = 1_000


def calibration_error(answers: np.ndarray, surplus: np.ndarray) -> np.ndarray:
    """From arrays whose last two axes are tasks and bins.

    Tasks are pooled first, as chance alone gives a large error in one task's queries.
    """
    return np.abs(surplus.sum(axis=-2)).sum(axis=-1) / answers.sum(axis=(-2, -1))


def calibration_table(bins: pl.DataFrame, seed: int) -> pl.DataFrame:
    """The error on each data set and its mean over each suite, with 95% intervals over tasks."""
    rows = []
    for (suite, size, method), part in bins.group_by(
        "suite", "shots", "method", maintain_order=True
    ):
        found = {}
        for (dataset,), tasks in part.group_by("dataset", maintain_order=True):
            answers, surplus = np.array(tasks["bins"].to_list()).swapaxes(0, 1)
            picks = seeded(seed, dataset).integers(len(tasks), size=(_RESAMPLES, len(tasks)))
            picks = np.vstack([np.arange(len(tasks)), picks])
            found[dataset] = calibration_error(answers[picks], surplus[picks])
        found[mean_name(suite)] = np.mean(list(found.values()), axis=0)
        for dataset, (error, *resampled) in found.items():
            # Resampling only raises an absolute error, so just its spread is used.
            reach = 1.96 * np.std(resampled)
            rows.append((suite, dataset, size, method, error, max(error - reach, 0), error + reach))
    columns = ["suite", "dataset", "shots", "method", "error", "low", "high"]
    return pl.DataFrame(rows, columns, orient="row", infer_schema_length=None)
