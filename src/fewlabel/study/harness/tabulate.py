"""From per-task scores to means and leads, with intervals."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl
import polars.selectors as cs

from fewlabel.study.scores import load_scores, paired_gaps, summarise
from fewlabel.study.tables import write_table

KEY = ["corpus", "group", "seed", "case", "kind", "shots", "task"]
ENGLISH, OWN = "English", "own"
TRANSLATED = {"sib200": "SIB-200", "xsid": "xSID"}  # each is a suite, whose data sets are languages


def load_measure(paths: Iterable[Path], measure: str = "accuracy") -> pl.DataFrame:
    """One measure in the long format of study/scores.py."""
    return load_scores(paths).select(*KEY, "method", score=measure).drop_nulls("score")


def load_choices(paths: Iterable[Path]) -> pl.DataFrame:
    """What the holdout chose, with the settings in print: "c=1, log=true"."""
    printed = pl.col("settings").str.replace_many(
        ['": ', '"', "{", "}"], ["=", "", "", ""], leftmost=True
    )
    tables = ((path.parts[-3], load_scores(path)) for path in paths)
    parts = (t.select(pl.lit(name).alias("experiment"), pl.all()) for name, t in tables if len(t))
    return pl.concat(parts, how="diagonal_relaxed").with_columns(printed)


def estimate(scores: pl.DataFrame, by: Sequence[str], across: Sequence[str] = ()) -> pl.DataFrame:
    """As `summarise`, with the interval over seeds if there are several, or else over tasks.

    Each value of `across` counts the same.
    """
    scores = scores.with_columns(stratum=pl.struct(*across) if across else 0)
    if scores["seed"].n_unique() < 2:
        return summarise(scores, by, across="stratum")
    means = scores.with_columns(tasks=1)
    for keys in (*by, "seed", "stratum"), (*by, "seed"):
        means = means.group_by(keys, maintain_order=True).agg(pl.mean("score"), pl.sum("tasks"))
    tasks = means.group_by(by or 0, maintain_order=True).agg(pl.sum("tasks"))["tasks"]
    return summarise(means, by).with_columns(tasks.cast(pl.UInt32))


def lead(
    scores: pl.DataFrame,
    method: str,
    against: str,
    by: Sequence[str] = (),
    across: Sequence[str] = (),
) -> pl.DataFrame:
    """`method` less `against`, on the tasks that both have."""
    found = estimate(paired_gaps(scores, method, against), by, across)
    names = {"method": pl.lit(method), "against": pl.lit(against), "difference": pl.col("mean")}
    return found.select(*by, **names, low="low", high="high", tasks="tasks")


def with_suite(scores: pl.DataFrame, suites: dict[str, str]) -> pl.DataFrame:
    """Add each corpus's `suite`, and `dataset`: a whole corpus in ENGLISH and OWN, else a group."""
    is_whole = pl.col("suite").is_in([ENGLISH, OWN])
    return scores.with_columns(
        suite=pl.col("corpus").replace_strict(TRANSLATED | suites, default=ENGLISH)
    ).with_columns(dataset=pl.when(is_whole).then("corpus").otherwise("group"))


def mean_name(suite: str) -> str:
    """What stands for a data set's name in the row of a suite's mean."""
    return f"{suite} mean"


def suite_means(scores: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """Each method's mean on each data set and over each suite, in the methods' given order."""
    each = estimate(scores, [*by, "suite", "dataset", "method"])
    overall = estimate(scores, [*by, "suite", "method"], across=["dataset"])
    return (
        pl.concat([each, overall], how="diagonal")
        .sort(*by, "suite", "dataset", nulls_last=True, maintain_order=True)
        .with_columns(pl.col("dataset").fill_null(pl.format(mean_name("{}"), "suite")))
    )


def tabulate(scores: list[Path], suites: dict[str, str], table: Path) -> None:
    """The table of an experiment that has no layout of its own: every measure that is a number."""
    wide = load_scores(scores).select(*KEY, "method", cs.float())
    long = wide.unpivot(index=[*KEY, "method"], variable_name="measure", value_name="score")
    long = with_suite(long.drop_nulls("score"), suites)
    write_table(suite_means(long, ["measure", "case", "kind", "shots"]), table)
