"""The table in which each paper's claims are judged."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import polars as pl

from fewlabel.atomic import atomic_path
from fewlabel.study.tables import read_table

REPLICATES, IN_PART, FAILS, UNTESTABLE = (
    "replicates",
    "replicates in part",
    "does not replicate",
    "cannot be tested with our data",
)


class Verdict(NamedTuple):
    claim: str
    verdict: str  # from the means over all seeds
    part: str | None = None  # what replicates, if only a part does
    met: int | None = None  # the cases that meet the claim's criterion,
    cases: int | None = None  # out of these
    measure: str | None = None  # what `effect` is
    effect: float | None = None
    low: float | None = None  # the effect's 95% interval, over seeds
    high: float | None = None
    seeds_agreeing: int | None = None  # those that give this verdict by themselves
    seeds: int | None = None
    strict_met: int | None = None  # the comparisons whose 95% interval clears the claim's bar,
    strict_cases: int | None = None  # out of these


def verdict_table(verdicts: Iterable[Verdict]) -> pl.DataFrame:
    return pl.DataFrame(list(verdicts), list(Verdict._fields), orient="row")


def record_verdicts(tables: list[Path], metrics: Path) -> None:
    """The gist of the verdict tables, as the JSON that DVC compares."""
    gist = ("verdict", "effect", "met", "seeds_agreeing")
    found = {
        row["claim"]: {name: row[name] for name in gist if row[name] is not None}
        for table in tables
        for row in read_table(table).rows(named=True)
    }
    with atomic_path(metrics) as draft:
        draft.write_text(json.dumps(found, indent=2) + "\n", encoding="utf-8")
