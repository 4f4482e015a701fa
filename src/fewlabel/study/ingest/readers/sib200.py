"""SIB-200: a TSV file for each language."""

from pathlib import PurePosixPath

import polars as pl

from fewlabel.study.ingest.bundle import Files


def read(files: Files) -> pl.DataFrame:
    return pl.concat(
        pl.read_csv(files[name], separator="\t", infer_schema=False).select(
            "text",
            label="category",
            group=pl.lit(PurePosixPath(name).stem),
            item=pl.col("index_id").cast(pl.Int64),
        )
        for name in sorted(files)
    )
