"""The experiment's tables, from the recorded votes."""

from pathlib import Path

import polars as pl

from fewlabel.study.mecac import names
from fewlabel.study.mecac.ranking import friedman_table
from fewlabel.study.mecac.scoring import TASK, describe_clusters, score_methods, vote_patterns
from fewlabel.study.scores import paired_difference, save_scores, summarise, verdict
from fewlabel.study.tables import read_table, write_table


def tabulate(
    votes: list[Path],
    task_scores: Path,
    scores: Path,
    gains: Path,
    friedman: Path,
    clusters: Path,
    agreement: Path,
    patterns: Path,
) -> None:
    every_vote = pl.concat(pl.read_parquet(path, glob=False) for path in votes)
    by_task = score_methods(every_vote)
    save_scores(by_task, task_scores)

    means = summarise(by_task, ["pairs", "training", "metric", "pair", "method"])
    wide = means.filter(pairs="paper").pivot(
        "pair", index=["training", "metric", "method"], values="mean"
    )
    write_table(means, scores, latex=wide.sort("training", "metric", maintain_order=True))
    write_table(gain_table(by_task), gains)
    # From the table as written, so that the diagrams, which can read nothing else, agree.
    write_table(friedman_table(read_table(Path(f"{scores}.csv"))), friedman)

    on_paper_pairs = every_vote.filter(pairs="paper")
    found = describe_clusters(on_paper_pairs)
    write_table(cluster_table(found), clusters)
    write_table(agreement_table(found), agreement)
    write_table(vote_patterns(on_paper_pairs), patterns)


def gain_table(scores: pl.DataFrame) -> pl.DataFrame:
    """Claim B1: each ensemble less the best single classifier, also as a share of its score."""
    by = ["pairs", "training", "metric"]
    gains = pl.concat(
        paired_difference(scores, method, against, by, across="pair")
        for method in (names.MAJORITY, *names.VARIANTS)
        for against in (names.BEST_ON_VALIDATION, names.BEST_ON_TEST)
    )
    base = summarise(scores, [*by, "method"], across="pair").select(*by, "mean", against="method")
    share = pl.col("difference", "low", "high") / pl.col("mean")
    return (
        gains.join(base, on=[*by, "against"], maintain_order="left")
        .with_columns(share.fill_nan(None).name.prefix("relative_"))
        .drop("mean")
        .sort(by, descending=True, maintain_order=True)
    )


def cluster_table(clusters: pl.DataFrame) -> pl.DataFrame:
    """Mean size, purity and agreement by cluster name, and the labels overruled in all splits."""
    keys = ["training", "method", "pair", "name"]
    return (
        clusters.group_by(keys, maintain_order=True)
        .agg(pl.mean("size", "purity", "agreement"), pl.sum("overruled"), clusters=pl.len())
        .sort(keys, descending=[True, False, False, False])
    )


def agreement_table(clusters: pl.DataFrame) -> pl.DataFrame:
    """Claim B3: in one batch, how much purer is the cluster with the higher agreement?

    Agreement needs no true labels, so it is useful if it tells which cluster to trust.
    """
    agreement, purity = pl.col("agreement"), pl.col("purity")
    direction = (agreement.first() - agreement.last()).round(12).sign()
    gaps = clusters.group_by(*TASK, "method", maintain_order=True).agg(
        score=direction * (purity.first() - purity.last())
    )
    table = summarise(gaps, ["training", "method"], across="pair")
    return table.rename({"mean": "purity_gain"}).with_columns(verdict=verdict())
