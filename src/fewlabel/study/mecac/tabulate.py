"""The experiment's tables, from the scores and clusters of every seed."""

from pathlib import Path

import polars as pl

from fewlabel.study.mecac import effects, names
from fewlabel.study.mecac.claims import judge
from fewlabel.study.mecac.ranking import friedman_table, mean_table
from fewlabel.study.mecac.scoring import vote_patterns
from fewlabel.study.scores import load_scores
from fewlabel.study.tables import read_table, write_table
from fewlabel.study.verdicts import verdict_table


def tabulate(
    first_votes: Path,
    split_scores: list[Path],
    split_clusters: list[Path],
    criteria: dict[str, float],
    timings: dict[str, str],
    **tables: Path,
) -> None:
    """`timings` has the path and checksum of the opt-in table of timings, if there is one."""
    scores, clusters = load_scores(split_scores), load_scores(split_clusters)
    means = mean_table(scores)
    write_table(means, tables["scores"])
    gains = effects.gain_table(effects.leads(scores))
    write_table(gains.filter(~pl.col("against").is_in(names.SINGLES)), tables["gains"])
    write_table(friedman_table(means), tables["friedman"])
    write_table(_cluster_table(clusters), tables["clusters"])
    write_table(effects.agreement_table(effects.purity_leads(clusters)), tables["agreement"])
    write_table(vote_patterns(pl.read_parquet(first_votes, glob=False)), tables["patterns"])
    timed = next((read_table(Path(path)) for path in timings), None)
    write_table(verdict_table(judge(scores, clusters, timed, criteria)), tables["verdicts"])


def _cluster_table(clusters: pl.DataFrame) -> pl.DataFrame:
    """A cluster's mean size, purity and agreement, and the labels overruled in all splits."""
    return clusters.group_by(*names.SETTING, "method", maintain_order=True).agg(
        pl.mean("size", "purity", "agreement"), pl.sum("overruled"), labels=pl.sum("size")
    )
