"""The committed tables of the default g against its peers."""

from pathlib import Path

import polars as pl

from fewlabel.study.default_g.calibration import calibration_table
from fewlabel.study.default_g.methods import OURS, OURS_PILE, SETFIT
from fewlabel.study.harness.kept import fresh_scores
from fewlabel.study.harness.tabulate import (
    KEY,
    lead,
    load_choices,
    load_measure,
    suite_means,
    with_suite,
)
from fewlabel.study.tables import write_csv, write_table


def tabulate(
    scores: list[Path],
    choices: list[Path],
    documents: list[Path],
    tasks: list[Path],
    kept: dict[str, str],
    suites: dict[str, str],
    order: list[str],
    seed: int,
    accuracy: Path,
    leads: Path,
    calibration: Path,
    settings: Path,
) -> None:
    """`kept` has the opt-in tables of scores, and `order` the names of the methods."""
    found = [load_measure(scores)]
    if kept:
        found.append(fresh_scores(list(map(Path, kept)), documents, tasks))
    every = with_suite(pl.concat(found, how="diagonal_relaxed"), suites)
    every = every.sort(pl.col("method").cast(pl.Enum(order)), maintain_order=True)
    means = accuracy_table(every)
    printed = means.filter(kind="test").pivot("method", index=["shots", "dataset"], values="mean")
    write_table(means, accuracy, latex=printed)
    write_table(lead_table(every.filter(kind="test")), leads)

    # Without a pile, our method also ran on the pile's and Bao's tasks: count it once.
    binned = load_measure(scores, "bins").filter(
        pl.col("method").str.starts_with(OURS),
        (pl.col("kind") == "test") | (pl.col("method") == OURS_PILE),
    )
    write_table(
        calibration_table(with_suite(binned, suites).rename({"score": "bins"}), seed), calibration
    )
    write_csv(load_choices(choices).drop("experiment", "seed", "case"), settings)


def accuracy_table(scores: pl.DataFrame) -> pl.DataFrame:
    """SetFit ran on fewer tasks. They form the kind "setfit", with every method's scores."""
    shared = scores.join(scores.filter(method=SETFIT), on=KEY, how="semi", maintain_order="left")
    parts = scores.remove(method=SETFIT), shared.with_columns(kind=pl.lit("setfit"))
    return suite_means(pl.concat(parts), ["kind", "shots"])


def lead_table(scores: pl.DataFrame) -> pl.DataFrame:
    """Each of our methods against each peer, over each suite."""
    names = scores["method"].unique(maintain_order=True)
    ours = names.str.starts_with(OURS)
    return pl.concat(
        lead(scores, method, peer, ["suite", "shots"], across=["dataset"])
        for method in names.filter(ours)
        for peer in names.filter(~ours)
    )
