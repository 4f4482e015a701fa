"""The few-shot evaluation's committed tables."""

from pathlib import Path

import polars as pl

from fewlabel.study.default_g import methods
from fewlabel.study.default_g.calibration import calibration_table
from fewlabel.study.default_g.opt_in.kept_scores import KEY, fresh_scores
from fewlabel.study.default_g.suites import mean_name, with_suite
from fewlabel.study.default_g.targets import target_table
from fewlabel.study.scores import load_scores, summarise
from fewlabel.study.tables import write_csv, write_table


def tabulate(
    scores: list[Path],
    bins: list[Path],
    tuning: list[Path],
    documents: list[Path],
    tasks: list[Path],
    kept: dict[str, str],
    folder: str,
    suites: dict[str, str],
    seed: int,
    accuracy: Path,
    calibration: Path,
    targets: Path,
    settings: Path,
) -> None:
    """`kept` has the checksum of each opt-in table of scores in `folder`, by name."""
    found = load_scores(scores)
    if kept:
        slow = fresh_scores([Path(folder, name) for name in kept], documents, tasks)
        found = pl.concat([found, slow], how="diagonal_relaxed")
    found = with_suite(found, suites)

    # Without a pile, our method also ran on the pile's and Bao's tasks: count it once.
    binned = load_scores(bins).filter(
        (pl.col("kind") == "test") | (pl.col("method") == methods.OURS_PILE)
    )
    errors = calibration_table(with_suite(binned, suites), seed)
    write_table(errors, calibration)
    write_table(target_table(found, errors), targets)
    write_csv(load_scores(tuning), settings)
    means = accuracy_table(found)
    printed = means.filter(kind="test").pivot("method", index=["shots", "dataset"], values="mean")
    write_table(means, accuracy, latex=printed)


def accuracy_table(scores: pl.DataFrame) -> pl.DataFrame:
    """Mean accuracy on each data set and suite, for each kind of task.

    SetFit ran on fewer tasks. They form the kind "setfit", with every method's scores on them.
    """
    slow = scores.filter(method=methods.SETFIT)
    shared = scores.join(slow, on=KEY, how="semi").with_columns(kind=pl.lit("setfit"))
    scores = pl.concat([scores.filter(pl.col("method") != methods.SETFIT), shared])
    scores = scores.rename({"size": "shots"})
    each = summarise(scores, ["kind", "shots", "suite", "dataset", "method"])
    overall = summarise(scores, ["kind", "shots", "suite", "method"], across="dataset")
    names = {suite: mean_name(suite) for suite in overall["suite"]}
    overall = overall.with_columns(dataset=pl.col("suite").replace_strict(names))
    order = pl.col("method").cast(pl.Enum(methods.ORDER))
    return pl.concat([each, overall], how="diagonal").sort(
        "kind", "shots", "suite", pl.col("dataset").is_in(list(names.values())), "dataset", order
    )
