"""The study's committed tables: CSV with three decimals."""

import csv
from pathlib import Path

import polars as pl
import polars.selectors as cs

from fewlabel.atomic import atomic_path

DECIMALS = 3


def write_table(table: pl.DataFrame, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    rounded = cs.float().round(DECIMALS)
    unsigned_zero = pl.when(rounded == 0).then(0.0).otherwise(rounded).name.keep()
    with atomic_path(path) as draft:
        table.with_columns(unsigned_zero).write_csv(draft, float_precision=DECIMALS)


def read_table(path: Path) -> pl.DataFrame:
    """A table as written. A corpus's name stays text even where it looks like a number."""
    with path.open(encoding="utf-8", newline="") as lines:
        names = {"corpus", "group", "method"}.intersection(next(csv.reader(lines)))
    overrides = dict.fromkeys(names, pl.String)
    return pl.read_csv(path, infer_schema_length=None, schema_overrides=overrides, glob=False)
