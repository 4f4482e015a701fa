"""Figures as the few-shot report prints them."""

from collections.abc import Sequence

import polars as pl

from fewlabel.study.report.section import markdown_table


def points(figures: Sequence[float | None], scale: int = 100, style: str = "+.1f") -> str:
    """A value with its interval, such as "+3.1 (+2.0 to +4.2)"."""
    value, low, high = figures
    if value is None:
        return ""
    if low is None or high is None:
        return f"{scale * value:{style}}"
    return f"{scale * value:{style}} ({scale * low:{style}} to {scale * high:{style}})"


def grid(
    table: pl.DataFrame, *rows: str, value: str = "mean", scale: int = 100, decimals: int = 1
) -> str:
    """A Markdown table with a column for each data set."""
    cells = [f"{scale * found:.{decimals}f}" for found in table[value]]
    wide = table.with_columns(
        cell=pl.Series(cells, dtype=pl.String), dataset=" " + pl.col("dataset")
    )
    wide = wide.pivot("dataset", index=rows, values="cell")  # the space keeps column names apart
    return markdown_table(wide.columns, wide.rows())
