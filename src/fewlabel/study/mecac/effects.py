"""What MECAC gains on each split, and the intervals of those gains."""

import polars as pl

from fewlabel.study.mecac import names
from fewlabel.study.scores import summarise


def interval(splits: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    """The `mean` score, from `low` to `high` over the seeds, or over the splits of a lone seed."""
    if splits["seed"].n_unique() == 1:
        return summarise(splits, by, across=None if "pair" in by else "pair").drop("tasks")
    seeds = splits.group_by(*by, "seed", maintain_order=True).agg(pl.mean("score"))
    return summarise(seeds, by).drop("tasks")


def leads(scores: pl.DataFrame) -> pl.DataFrame:
    """Each ensemble against each single classifier, the best and the chosen one, split by split.

    `score` is the lead in macro F1 as a share of `base`, the rival's mean in that setting.
    """
    f1 = scores.filter(metric=names.MACRO_F1).drop("metric")
    base = pl.mean("score").over(*names.SETTING, "method")
    rivals = f1.filter(pl.col("method").is_in([*names.SINGLES, names.CHOSEN])).select(
        *names.SPLIT, against="method", rival="method", theirs="score", base=base
    )
    best = rivals.filter(pl.col("rival") != names.CHOSEN).filter(
        pl.col("rival")
        == pl.col("rival").get(pl.col("base").round(12).arg_max()).over(names.SETTING)
    )
    return (
        f1.filter(pl.col("method").is_in([names.MAJORITY, *names.VARIANTS]))
        .join(
            pl.concat([best.with_columns(against=pl.lit(names.BEST)), rivals]),
            on=names.SPLIT,
            maintain_order="left_right",
        )
        .with_columns(score=(pl.col("score") - pl.col("theirs")) / pl.col("base"))
        .drop("theirs")
    )


def gain_table(leads: pl.DataFrame) -> pl.DataFrame:
    """`best_seed` is the greatest mean gain of any one seed."""
    by = [*names.SETTING, "method", "against", "rival", "base"]
    seeds = leads.group_by(*by, "seed").agg(pl.mean("score"))
    best = seeds.group_by(by).agg(best_seed=pl.max("score"))
    return interval(leads, by).rename({"mean": "gain"}).join(best, on=by, maintain_order="left")


def purity_leads(clusters: pl.DataFrame) -> pl.DataFrame:
    """In each batch, how much purer the cluster with the higher agreement is.

    Agreement needs no true labels, so it is useful if it tells which cluster to trust.
    """
    agreement, purity = pl.col("agreement"), pl.col("purity")
    direction = (agreement.first() - agreement.last()).round(12).sign()
    return clusters.group_by(*names.SPLIT, "method", maintain_order=True).agg(
        score=direction * (purity.first() - purity.last())
    )


def agreement_table(purity_leads: pl.DataFrame) -> pl.DataFrame:
    return interval(purity_leads, [*names.SETTING, "method"]).rename({"mean": "purity_gain"})
