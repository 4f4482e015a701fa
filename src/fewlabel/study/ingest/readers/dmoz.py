"""dmoz: a CSV file of listings for each category."""

from pathlib import PurePosixPath

import polars as pl

from fewlabel.study.ingest.bundle import Files


def read(files: Files) -> pl.DataFrame:
    return pl.concat(
        pl.read_csv(files[name], infer_schema=False).select(
            "text", label="class", group=pl.lit(PurePosixPath(name).stem.removeprefix("Dmoz-"))
        )
        for name in sorted(files)
    )
