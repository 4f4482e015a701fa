"""MECAC's section of the report, from its tables."""

from pathlib import Path

import polars as pl

from fewlabel.study.mecac import names
from fewlabel.study.report.section import Section, markdown_figure, markdown_table
from fewlabel.study.tables import read_table


def section(results: Path) -> Section:
    verdicts, gains = (
        read_table(results / "tables" / f"mecac_{name}.csv") for name in ("verdicts", "gains")
    )
    parts = [
        "## MECAC",
        markdown_table(verdicts.columns, verdicts.rows()),
        markdown_figure("mecac_gains", "Each ensemble's gain, with its 95% interval."),
    ]
    return Section("\n\n".join(parts), metrics=_metrics(gains))


def _metrics(gains: pl.DataFrame) -> dict[str, float]:
    headline = gains.filter(pairs=names.PAPER, method="Ens1", against=names.BEST)
    metrics = {}
    for size, row in zip(("ample", "few"), headline.iter_rows(named=True), strict=False):
        metrics[f"macro_f1_{size}"] = row["base"] * (1 + row["gain"])
        metrics[f"gain_{size}"] = row["gain"]
    return metrics
