"""From the recorded votes to each method's scores and MECAC's clusters."""

from pathlib import Path

import numpy as np
import polars as pl

from fewlabel.ensemble.consensus import cluster_votes
from fewlabel.ensemble.plurality import majority_vote
from fewlabel.study.mecac import names
from fewlabel.study.mecac.measures import measures
from fewlabel.study.scores import save_scores


def score_votes(votes: Path, scores: Path, clusters: Path) -> None:
    """Write a row for each score of each split, and one for each cluster of Ens1 and Ens2."""
    score_rows, cluster_rows = [], []
    for key, test in pl.read_parquet(votes, glob=False).group_by(names.SPLIT, maintain_order=True):
        split, truth = dict(zip(names.SPLIT, key, strict=True)), test["truth"].to_numpy()
        labels = {single: test[single].to_numpy() for single in (*names.SINGLES, names.CHOSEN)}
        labels[names.MAJORITY] = majority_vote(_ballots(test, names.SINGLES))
        for method, (members, reading) in names.VARIANTS.items():
            found = cluster_votes(_ballots(test, members), reading)
            labels[method] = found.labels
            if method in names.MEMBERS:
                for cluster in found.statistics(truth).to_dict("records"):
                    topic = split["pair"].split("/")[cluster["name"]]
                    cluster_rows.append({**split, "method": method, **cluster, "name": topic})
        score_rows += [
            {**split, "method": method, "metric": metric, "score": score}
            for method, given in labels.items()
            for metric, score in measures(truth, given).items()
        ]
    save_scores(score_rows, scores)
    pl.DataFrame(cluster_rows).write_parquet(clusters)


def vote_patterns(votes: pl.DataFrame) -> pl.DataFrame:
    """The test documents of the first split with few examples, by vote pattern."""
    few = votes.filter(pl.col("training") != names.AMPLE)
    test = few.join(few.head(1), on=names.SPLIT, how="semi", maintain_order="left")
    clusters = {
        f"{reading}_cluster": cluster_votes(_ballots(test, members), reading).clusters
        for members, reading in names.VARIANTS.values()
        if members == names.SINGLES
    }
    return (
        test.with_columns(pl.col(names.SINGLES).cast(pl.Int8), **clusters)
        .group_by("pair", "training", *names.SINGLES, *clusters)
        .agg(documents=pl.len(), second_topic=pl.sum("truth"))
        .sort(names.SINGLES)
    )


def _ballots(documents: pl.DataFrame, members: tuple[str, ...]) -> np.ndarray:
    return np.array([documents[member].to_numpy() for member in members])
