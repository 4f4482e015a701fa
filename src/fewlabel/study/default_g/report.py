"""The few-shot evaluation's part of the report, from committed tables."""

import re
from pathlib import Path

import polars as pl

from fewlabel.study.default_g import methods, report_opt_in
from fewlabel.study.default_g.ranking import rank_methods
from fewlabel.study.default_g.report_cells import grid
from fewlabel.study.harness.tabulate import LANGUAGES, mean_name
from fewlabel.study.report.section import (
    Section,
    escape_markdown,
    markdown_figure,
)
from fewlabel.study.tables import read_table


def section(results: Path) -> Section:
    accuracy, calibration = (
        read_table(results / "tables" / f"fewshot_{name}.csv")
        for name in ("accuracy", "calibration")
    )
    parts = [
        "## The default g against present-day peers",
        "Each corpus is tested with a g that was not trained on it, while the peers are tuned on "
        'its own holdout tasks. "Ours" is `FewShotClassifier()`, and "+ unlabelled" also gives it '
        "the queries as unlabelled text. Accuracy is in percent, leads are in points, and brackets "
        "hold 95% intervals over tasks. docs/evaluation.md has the protocol.",
        *_accuracy(accuracy),
        *_ranks(accuracy),
        "### Calibration",
        "Expected calibration error in 10 bins, over all the queries of a data set.",
        _by_shots(calibration, "error", 1, 3),
        *report_opt_in.sections(results),
    ]
    return Section("\n\n".join(parts), metrics=_metrics(accuracy))


def _accuracy(accuracy: pl.DataFrame) -> list[str]:
    parts = ["### Accuracy", "[fewshot_accuracy.csv](tables/fewshot_accuracy.csv) has intervals."]
    tested = accuracy.filter(kind="test")
    for (suite, shots), part in tested.sort("suite", maintain_order=True).group_by(
        "suite", "shots", maintain_order=True
    ):
        parts += [f"**{suite} data sets, {shots} examples a class**", grid(part, "method")]
    if len(shared := accuracy.filter(kind="setfit")):
        counts = shared.filter(method=methods.SETFIT).filter(~_is_mean())
        listed = ", ".join(f"{name} {n}" for name, n in counts.select("dataset", "tasks").rows())
        parts += [
            "### On SetFit's tasks",
            f"SetFit ran on the first tasks of each corpus ({escape_markdown(listed)}), with "
            f"{shared['shots'][0]} examples a class. These are all methods on just those.",
            grid(shared, "method"),
        ]
    return [
        *parts,
        "### With a separate pile",
        "Further tasks, whose unlabelled text is about as large as the queries and shares no "
        "document with them.",
        _by_shots(accuracy.filter(kind="pile"), "mean", 100, 1),
    ]


def _by_shots(table: pl.DataFrame, value: str, scale: int, decimals: int) -> str:
    """A row for each method and number of shots; the languages appear as their mean."""
    shown = table.filter(_is_mean() | (pl.col("suite") != LANGUAGES))
    shown = shown.sort("suite", _is_mean(), "dataset", "shots", maintain_order=True)
    return grid(shown, "shots", "method", value=value, scale=scale, decimals=decimals)


def _ranks(accuracy: pl.DataFrame) -> list[str]:
    sentences = [
        f"At {shots} examples a class: {escape_markdown(result.sentence)}"
        for shots, result in rank_methods(accuracy).items()
    ]
    caption = "Mean ranks over the English corpora. A bar joins methods that do not differ."
    return ["### Ranks", *sentences, markdown_figure("fewshot_ranks", caption)]


def _is_mean() -> pl.Expr:
    return pl.col("dataset") == pl.format(mean_name("{}"), "suite")


def _metrics(accuracy: pl.DataFrame) -> dict[str, float]:
    shown = (methods.OURS, methods.OURS_QUERIES, methods.CHARACTER_SVM)
    means = accuracy.filter(_is_mean(), pl.col("method").is_in(shown), kind="test")
    return {
        re.sub(r"\W+", "_", f"{suite} {shots} shots {method}").lower(): mean
        for suite, shots, method, mean in means.select("suite", "shots", "method", "mean").rows()
    }
