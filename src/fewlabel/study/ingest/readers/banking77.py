"""Banking77: CSV files."""

import polars as pl

from fewlabel.study.ingest.bundle import Files


def read(files: Files) -> pl.DataFrame:
    parts = (pl.read_csv(files[name], infer_schema=False) for name in sorted(files))
    return pl.concat(parts).select("text", label="category")
