"""The Friedman analysis of the table of mean scores."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from fewlabel.stats.comparison import Comparison, compare
from fewlabel.stats.posthoc import holm
from fewlabel.study.mecac import names
from fewlabel.study.mecac.effects import interval
from fewlabel.study.tables import DECIMALS


def mean_table(scores: pl.DataFrame) -> pl.DataFrame:
    """Rounded as it is written, so that diagrams drawn from the file rank the methods alike."""
    means = interval(scores, [*names.SETTING, "metric", "pair", "method"])
    return means.with_columns(pl.col("mean").round(DECIMALS))


def comparisons(means: pl.DataFrame) -> dict[tuple[str, str], Comparison]:
    """By set of pairs and training set. A block is a pair: its splits are not independent."""
    ranked = means.filter(pl.col("method").is_in(names.RANKED), metric=names.MACRO_F1)
    return {
        (pairs, training): compare(part.pivot("method", index="pair", values="mean"))
        for (pairs, training), part in ranked.group_by(names.SETTING, maintain_order=True)
    }


def friedman_table(means: pl.DataFrame) -> pl.DataFrame:
    """The Friedman test, then Ens1 and Ens2 against the single classifier that ranks best."""
    return pl.DataFrame(
        {"pairs": pairs, "training": training, **row}
        for (pairs, training), result in comparisons(means).items()
        for row in _against_best_single(result)
    )


def _against_best_single(result: Comparison) -> Iterator[dict[str, Any]]:
    best = next(method for method in result.ranking.index if method in names.SINGLES)
    tests = {frozenset((pair.better, pair.worse)): pair for pair in result.pairs.itertuples()}
    ours = {method: tests[frozenset((method, best))] for method in names.MEMBERS}
    adjusted = holm(np.array([test.wilcoxon_p for test in ours.values()]))
    for (method, test), pvalue in zip(ours.items(), adjusted, strict=True):
        yield {
            "data_sets": len(result.scores),
            "statistic": result.statistic,
            "friedman_p": result.pvalue,
            "method": method,
            "against": best,
            "rank_lead": result.mean_ranks[best] - result.mean_ranks[method],
            "nemenyi_p": test.nemenyi_p,
            "wilcoxon_holm_p": pvalue,
        }
