"""The long tables in the paper's layout: a row for each data set, a column for each method."""

import polars as pl

from fewlabel.study.do_ng.names import MIX, G


def by_method(table: pl.DataFrame, index: list[str]) -> pl.DataFrame:
    return table.pivot("method", index=index, values="mean")


def table1_layout(table: pl.DataFrame) -> pl.DataFrame:
    return by_method(table, ["corpus"]).rename({"corpus": "category"})


def table2_layout(table: pl.DataFrame, learner: str = G) -> pl.DataFrame:
    """As in the paper, a g has no cell for the corpus that it was trained on."""
    source = pl.col("trained_on")
    learned = table.filter(pl.col("method") == learner, source != MIX).with_columns(
        method="g from " + source, mean=pl.when(source != pl.col("corpus")).then("mean")
    )
    return pl.concat([learned, table.filter(source.is_null())]).pivot(
        "method", index="corpus", values="mean"
    )


def curves_layout(table: pl.DataFrame) -> pl.DataFrame:
    return by_method(table, ["corpus", "shots"])
