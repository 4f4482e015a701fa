"""What each part of g is worth: the same tasks under a g trained without it."""

from pathlib import Path
from typing import Any

import polars as pl

from fewlabel.study.default_g.methods import OURS, OURS_QUERIES
from fewlabel.study.harness.library import classifier
from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.tabulate import estimate, lead, load_measure, with_suite
from fewlabel.study.harness.trials import Corpus, Trial
from fewlabel.study.tables import write_table

_WAYS = {OURS: [], OURS_QUERIES: ["query"]}
_WHOLE, _CONTROL, _UNTRAINED = "whole", "nothing", "training"


def ablated(corpus: Corpus, trial: Trial, whole: Any, without: dict[str, Any]) -> dict[str, Answer]:
    return {
        f"{way}/{part}": classifier(corpus, trial, g, unlabelled)
        for part, g in {_WHOLE: whole, **without}.items()
        for way, unlabelled in _WAYS.items()
    }


def tabulate(scores: list[Path], suites: dict[str, str], table: Path) -> None:
    """The change in accuracy when a part is left out, and the accuracy that remains.

    A g without "nothing" is the control where there is one, as it had the same short training.
    The g without "training" is held against the whole g.
    """
    names = pl.col("method").str.split("/").list
    found = with_suite(load_measure(scores), suites).with_columns(way=names[0], method=names[1])
    parts = found["method"].unique(maintain_order=True).to_list()
    control, by = _CONTROL if _CONTROL in parts else _WHOLE, ["suite", "shots", "way"]
    changes = pl.concat(
        lead(found, part, _WHOLE if part == _UNTRAINED else control, by, across=["dataset"])
        for part in parts
        if part not in (_WHOLE, _CONTROL)
    )
    left = estimate(found, ["method", *by], ["dataset"]).select("method", *by, accuracy="mean")
    changes = changes.join(left, on=["method", *by], maintain_order="left").drop("against")
    changes = changes.rename({"method": "without", "way": "method"})
    write_table(changes.select("without", pl.exclude("without")), table)
