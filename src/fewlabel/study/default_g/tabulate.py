"""The committed tables of the default g against its peers."""

from pathlib import Path

import polars as pl

from fewlabel.study.default_g.calibration import calibration_table
from fewlabel.study.default_g.methods import (
    OURS,
    OURS_ENCODER,
    OURS_PILE,
    OURS_QUERIES_ENCODER,
    SETFIT,
)
from fewlabel.study.harness.kept import fresh_scores
from fewlabel.study.harness.tabulate import (
    KEY,
    lead,
    load_choices,
    load_measure,
    suite_means,
    with_suite,
)
from fewlabel.study.scores import load_scores
from fewlabel.study.tables import write_table

# Slow methods run on fewer tasks. Those form a kind of their own, with every method's scores.
_PARTIAL = {"encoder": [OURS_ENCODER, OURS_QUERIES_ENCODER], "setfit": [SETFIT]}
_SEVERAL = "several labels"


def tabulate(
    scores: list[Path],
    several: list[Path],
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
    confidence: Path,
    settings: Path,
) -> None:
    """`kept` has the opt-in tables of scores, and `order` the names of the methods.

    The scores with `several` labels a text serve only the tables of calibration.
    """
    found = [load_measure(scores)]
    if kept:
        found.append(fresh_scores(list(map(Path, kept)), documents, tasks))
    every = with_suite(pl.concat(found, how="diagonal_relaxed"), suites)
    every = every.sort(pl.col("method").cast(pl.Enum(order)), maintain_order=True)
    write_table(accuracy_table(every), accuracy)
    write_table(lead_table(every.filter(kind="test")), leads)

    suites = suites | {path.parent.name: _SEVERAL for path in several}
    # Without a pile, our method also ran on the pile's and Bao's tasks: count it once.
    for measure, table in {"probability_bins": calibration, "bins": confidence}.items():
        binned = load_measure([*scores, *several], measure).filter(
            pl.col("method").str.starts_with(OURS),
            (pl.col("kind") == "test") | (pl.col("method") == OURS_PILE),
        )
        binned = with_suite(binned, suites).rename({"score": "bins"})
        write_table(calibration_table(binned, seed), table)
    write_table(load_choices(choices).drop("seed", "case"), settings)


def compare(
    scores: list[Path],
    beside: list[Path],
    suites: dict[str, str],
    means: Path,
    leads: Path,
) -> None:
    """The first measure's means and leads, with the methods of `beside` on the same tasks."""
    measure = load_scores(scores).drop(*KEY, "method").columns[0]
    own = load_measure(scores, measure)
    every = load_measure([*beside, *scores], measure)
    every = with_suite(every.join(own, on=KEY, how="semi", maintain_order="left"), suites)
    write_table(suite_means(every, ["shots"]), means)
    sizes = every.sort("shots", maintain_order=True).partition_by("shots")
    write_table(pl.concat(lead_table(part, among_ours=True) for part in sizes), leads)


def accuracy_table(scores: pl.DataFrame) -> pl.DataFrame:
    parts, left = [], scores
    for kind, methods in reversed(_PARTIAL.items()):  # the fewest tasks first
        is_slow = pl.col("method").is_in(methods)
        shared = left.join(left.filter(is_slow), on=KEY, how="semi", maintain_order="left")
        parts.append(shared.with_columns(kind=pl.lit(kind)))
        left = left.remove(is_slow)
    return suite_means(pl.concat([left, *parts]), ["kind", "shots"])


def lead_table(scores: pl.DataFrame, among_ours: bool = False) -> pl.DataFrame:
    """Each of our methods against each peer, or also each earlier one of ours, over each suite."""
    names = scores["method"].unique(maintain_order=True)
    ours, peers = (names.filter(names.str.starts_with(OURS) == each) for each in (True, False))
    return pl.concat(
        lead(scores, method, other, ["suite", "shots"], across=["dataset"])
        for place, method in enumerate(ours)
        for other in [*ours[: place * among_ours], *peers]
    )
