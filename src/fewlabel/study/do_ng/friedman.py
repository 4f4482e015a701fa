"""The Friedman analysis of g, the baselines and the controls."""

from pathlib import Path

import polars as pl

from fewlabel.stats.comparison import Comparison, compare
from fewlabel.study.tables import read_table, write_table


def compare_methods(datasets: Path) -> Comparison:
    """The one result that the tables, the diagram and the report's sentence show."""
    return compare(read_table(datasets))


def tabulate_ranks(datasets: Path, ranks: Path, pairs: Path) -> None:
    result = compare_methods(datasets)
    write_table(pl.DataFrame(result.table.to_dict("list")), ranks)
    write_table(pl.DataFrame(result.pairs.to_dict("list")), pairs)
