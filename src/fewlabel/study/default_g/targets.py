"""What the default g set out to reach, beside what it does."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from fewlabel.study.default_g import methods as m
from fewlabel.study.default_g.suites import ENGLISH, LANGUAGES, mean_name
from fewlabel.study.scores import paired_difference, summarise
from fewlabel.study.tables import DECIMALS

MET, MISSED, UNMEASURED = "met", "missed", "not measured"
LEAD, BAO, CALIBRATION = "lead", "Bao et al.", "calibration error"

# Our method, the peer, the suite, and the least lead in accuracy at each number of shots.
_LEADS = (
    (m.OURS, m.CHARACTER_SVM, ENGLISH, {2: 0.12, 8: 0.07}),
    (m.OURS, m.PAPER_G, ENGLISH, {2: 0.12, 8: 0.07}),
    (m.OURS_QUERIES, m.MINILM, ENGLISH, {2: 0.02, 8: 0.0}),
    (m.OURS_QUERIES, m.SETFIT, ENGLISH, {2: 0.0}),
    (m.OURS_QUERIES_ENCODER, m.SETFIT, ENGLISH, {2: 0.06}),
    (m.OURS_QUERIES_ENCODER, m.MINILM_SELF_TRAINED, ENGLISH, {2: 0.03, 8: 0.03}),
    (m.OURS, m.CHARACTER_SVM, LANGUAGES, {2: 0.0, 8: 0.0}),
    (m.OURS_QUERIES, m.CHARACTER_SVM, LANGUAGES, {2: 0.02, 8: 0.02}),
)
_BAO_ACCURACY = {1: 0.521, 5: 0.683}  # as Bao et al. (ICLR 2020) published it
_MOST_CALIBRATION_ERROR = {ENGLISH: 0.05, LANGUAGES: 0.08}
_COLUMNS = {
    **dict.fromkeys(["measure", "suite", "method", "against"], pl.String),
    "shots": pl.Int64,
    **dict.fromkeys(["goal", "measured", "low", "high"], pl.Float64),
}


def target_table(scores: pl.DataFrame, calibration: pl.DataFrame) -> pl.DataFrame:
    """A row for each target. The measured mean decides; its interval stands beside it."""
    rows = [*_leads(scores), *_bao(scores), *_calibration(calibration)]
    measured, goal = pl.col("measured").round(DECIMALS), pl.col("goal")
    reached = (
        pl.when(measure=CALIBRATION)
        .then(measured <= goal)
        .when(measure=BAO)
        .then(measured > goal)
        .otherwise(measured >= goal)
    )
    outcome = reached.replace_strict({True: MET, False: MISSED}, default=UNMEASURED)
    return pl.DataFrame(rows, _COLUMNS, orient="row").with_columns(outcome=outcome)


def _leads(scores: pl.DataFrame) -> Iterator[tuple[Any, ...]]:
    for method, against, suite, goals in _LEADS:
        for shots, goal in goals.items():
            part = scores.filter(kind="test", suite=suite, size=shots)
            found = pl.DataFrame()
            if {method, against} <= set(part["method"]):
                found = paired_difference(part, method, against, across="dataset")
            yield LEAD, suite, method, against, shots, goal, *_figures(found, "difference")


def _bao(scores: pl.DataFrame) -> Iterator[tuple[Any, ...]]:
    for shots, goal in _BAO_ACCURACY.items():
        found = summarise(scores.filter(kind="bao", method=m.OURS, size=shots), [])
        yield BAO, ENGLISH, m.OURS, None, shots, goal, *_figures(found, "mean")


def _calibration(calibration: pl.DataFrame) -> Iterator[tuple[Any, ...]]:
    for suite, goal in _MOST_CALIBRATION_ERROR.items():
        for method in (m.OURS, m.OURS_QUERIES):
            for shots in (2, 8):
                found = calibration.filter(dataset=mean_name(suite), method=method, shots=shots)
                yield CALIBRATION, suite, method, None, shots, goal, *_figures(found, "error")


def _figures(found: pl.DataFrame, column: str) -> tuple[float | None, ...]:
    return (None,) * 3 if found.is_empty() else found.select(column, "low", "high").row(0)
