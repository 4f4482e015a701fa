"""How true the stated chances are, from arrays of tasks × (answers, stated, right) × bins."""

import numpy as np
import polars as pl

from fewlabel.study.harness.tabulate import mean_name
from fewlabel.study.seeds import seeded

_RESAMPLES = 1_000


def calibration_error(bins: np.ndarray) -> np.ndarray:
    """Tasks are pooled first, as chance alone gives a large error in one task's queries."""
    answers, stated, right = np.moveaxis(bins.sum(axis=-3), -2, 0)
    return np.abs(stated - right).sum(axis=-1) / answers.sum(axis=-1)


def share(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def pooled_confidence(bins: np.ndarray) -> dict[str, float | None]:
    """The sure answers are those of the last bin."""
    answers, _, right = bins.sum(axis=0)
    return {
        "sure": share(answers[-1], answers.sum()),
        "sure_right": share(right[-1], answers[-1]),
        "error": float(calibration_error(bins)),
    }


def reliability(bins: np.ndarray) -> list[dict[str, float]]:
    """The points of a reliability diagram. `bin` is the lowest confidence in it."""
    return [
        {"bin": place / bins.shape[-1], "rows": int(n), "confidence": said / n, "right": right / n}
        for place, (n, said, right) in enumerate(bins.sum(axis=0).T.tolist())
        if n
    ]


def calibration_table(bins: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Each data set's figures and their mean over each suite, with the error's 95% interval."""
    rows, by = [], ["suite", "shots", "method"]
    for cell, part in bins.group_by(by, maintain_order=True):
        figures, errors = {}, {}
        for (dataset,), tasks in part.group_by("dataset", maintain_order=True):
            binned = np.array(tasks["bins"].to_list())
            picks = seeded(seed, dataset).integers(len(tasks), size=(_RESAMPLES, len(tasks)))
            figures[dataset] = pooled_confidence(binned)
            errors[dataset] = calibration_error(binned[picks])
        mean = mean_name(cell[0])
        figures[mean] = pl.DataFrame(list(figures.values())).mean().row(0, named=True)
        # A data set with a handful of sure answers must not count as much as the others.
        pooled = pooled_confidence(np.array(part["bins"].to_list()))
        figures[mean]["sure_right"] = pooled["sure_right"]
        errors[mean] = np.mean(list(errors.values()), axis=0)
        for dataset, found in figures.items():
            # Resampling only raises an absolute error, so just its spread is used.
            place = dict(zip(by, cell, strict=True)) | {"dataset": dataset}
            rows.append(place | found | {"reach": 1.96 * np.std(errors[dataset])})
    error, reach = pl.col("error"), pl.col("reach")
    return (
        pl.DataFrame(rows, infer_schema_length=None)
        .with_columns(low=(error - reach).clip(0), high=error + reach)
        .select("suite", "dataset", "shots", "method", "error", "low", "high", "sure", "sure_right")
    )
