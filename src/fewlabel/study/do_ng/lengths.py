"""Transfer against the length of the training and the test documents."""

from collections.abc import Sequence

import polars as pl

from fewlabel.study.do_ng.claims import gaps
from fewlabel.study.do_ng.names import G
from fewlabel.study.harness.tabulate import estimate

_TESTED, _TRAINED = ["corpus", "words"], ["trained_on", "trained_words"]


def length_table(scores: pl.DataFrame, baselines: Sequence[str]) -> pl.DataFrame:
    """g's accuracy, and its lead over the baseline that has the best mean on those test tasks."""
    source = pl.col("trained_on").str.split_exact("/", 1).struct
    scores = scores.with_columns(
        words=pl.col("case").cast(int), trained_on=source[0], trained_words=source[1].cast(int)
    )
    cell = [*_TESTED, *_TRAINED]
    paired, pair = gaps(scores, [G], baselines), [*cell, "against"]
    seeds = paired.group_by(*pair, "seed").agg(pl.mean("score"))
    spread = seeds.group_by(pair).agg(worst_seed=pl.min("score"), best_seed=pl.max("score"))
    leads = estimate(paired, pair)
    narrowest = leads.sort("mean", maintain_order=True).unique(cell, keep="first")
    narrowest = narrowest.select(*cell, "against", lead="mean", lead_low="low", lead_high="high")
    narrowest = narrowest.join(spread, on=pair)
    return estimate(scores.filter(method=G), cell).join(narrowest, on=cell).sort(cell)
