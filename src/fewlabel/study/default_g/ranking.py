"""The Friedman analysis of the default g and its peers."""

import polars as pl

from fewlabel.stats.comparison import Comparison, compare
from fewlabel.study.harness.tabulate import ENGLISH, OWN, TRANSLATED, mean_name


def main_suite(table: pl.DataFrame) -> str:
    """The suite that the report leads with."""
    return next(suite for suite in (ENGLISH, OWN, *TRANSLATED.values()) if suite in table["suite"])


def rank_methods(accuracy: pl.DataFrame) -> dict[int, Comparison]:
    """For each number of shots, over the methods that ran on every English corpus.

    The SIB-200 languages are translations of one another, so they are not independent blocks.
    """
    tested = accuracy.filter(kind="test")
    suite = main_suite(tested)
    tested = tested.filter(pl.col("dataset") != mean_name(suite), suite=suite)
    ranked = {}
    for (shots,), part in tested.group_by("shots", maintain_order=True):
        wide = part.pivot("method", index="dataset", values="mean")
        ranked[shots] = compare(wide.select(c.name for c in wide if not c.has_nulls()))
    return ranked
