"""From the recorded votes to each method's scores and MECAC's clusters."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from fewlabel.ensemble.consensus import cluster_votes, consensus
from fewlabel.ensemble.plurality import majority_vote
from fewlabel.study.mecac import names

TASK = ("pairs", "training", "pair", "task")


def measures(truth: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    """Macro F1 and Cohen's kappa for two classes. scikit-learn's would cost more than the fits."""
    confusion = np.bincount(2 * truth + labels, minlength=4).reshape(2, 2) / len(truth)
    actual, predicted, right = confusion.sum(axis=1), confusion.sum(axis=0), confusion.diagonal()
    chance = actual @ predicted
    return {
        names.MACRO_F1: float(np.mean(2 * right / (actual + predicted))),
        names.KAPPA: float((right.sum() - chance) / (1 - chance)),
    }


def score_methods(votes: pl.DataFrame) -> pl.DataFrame:
    """Scores on the test documents, in the long format, with the two best single classifiers."""
    scores = pl.DataFrame(
        {**task, "method": method, "metric": metric, "score": score}
        for task, test, validation in _tasks(votes)
        for method, labels in _labels(test, validation).items()
        for metric, score in measures(test["truth"].to_numpy(), labels).items()
    )
    # Chosen once for each pair, by its mean over the splits, as a paper's table would show it.
    setting = ["pairs", "training", "pair"]
    best = (
        scores.filter(pl.col("method").is_in(names.SINGLES), metric=names.MACRO_F1)
        .group_by(*setting, "method", maintain_order=True)
        .agg(pl.mean("score"))
        .group_by(setting, maintain_order=True)
        .agg(pl.col("method").get(pl.col("score").round(12).arg_max()))
    )
    theirs = scores.join(best, on=[*setting, "method"], how="semi", maintain_order="left")
    return pl.concat([scores, theirs.with_columns(method=pl.lit(names.BEST_ON_TEST))])


def describe_clusters(votes: pl.DataFrame) -> pl.DataFrame:
    """A row for each cluster of each MECAC method on each split."""
    rows = []
    for task, test, _ in _tasks(votes):
        topics = task["pair"].split("/")
        for method, (members, reading) in names.VARIANTS.items():
            table = cluster_votes(ballots(test, members), reading).statistics(test["truth"])
            for cluster in table.to_dict("records"):
                rows.append({**task, "method": method, **cluster, "name": topics[cluster["name"]]})
    return pl.DataFrame(rows)


def vote_patterns(votes: pl.DataFrame) -> pl.DataFrame:
    """The test documents of the first pair's first split with few examples, by vote pattern."""
    _, test, _ = next(_tasks(votes.filter(pl.col("training") != names.AMPLE)))
    clusters = {
        f"{reading}_cluster": cluster_votes(ballots(test, members), reading).clusters
        for members, reading in names.VARIANTS.values()
        if members == names.SINGLES
    }
    return (
        test.with_columns(pl.col(names.SINGLES).cast(pl.Int8), **clusters)
        .group_by("pair", "training", *names.SINGLES, *clusters)
        .agg(documents=pl.len(), second_topic=pl.sum("truth"))
        .sort(names.SINGLES)
    )


def ballots(documents: pl.DataFrame, members: tuple[str, ...]) -> np.ndarray:
    return np.array([documents[member].to_numpy() for member in members])


def _tasks(votes: pl.DataFrame) -> Iterator[tuple[dict[str, Any], pl.DataFrame, pl.DataFrame]]:
    for key, part in votes.group_by(TASK, maintain_order=True):
        task = dict(zip(TASK, key, strict=True))
        yield task, part.filter(in_test=True), part.filter(in_test=False)


def _labels(test: pl.DataFrame, validation: pl.DataFrame) -> dict[str, np.ndarray]:
    def on_validation(single: str) -> float:
        found = measures(validation["truth"].to_numpy(), validation[single].to_numpy())
        return round(found[names.MACRO_F1], 12)

    labels = {single: test[single].to_numpy() for single in names.SINGLES}
    labels[names.MAJORITY] = majority_vote(ballots(test, names.SINGLES))
    for method, (members, reading) in names.VARIANTS.items():
        labels[method] = consensus(ballots(test, members), reading)
    labels[names.BEST_ON_VALIDATION] = labels[max(names.SINGLES, key=on_validation)]
    return labels
