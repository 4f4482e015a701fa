"""CLINC150: one JSON file, with the out-of-scope requests."""

import json

import polars as pl

from fewlabel.study.ingest.bundle import Files
from fewlabel.study.ingest.readers import SCHEMA


def read(files: Files) -> pl.DataFrame:
    parts = json.loads(files["data_full.json"])
    rows = [row for name in sorted(parts) for row in parts[name]]
    table = pl.DataFrame(rows, SCHEMA, orient="row")
    return table.with_columns(off_topic=pl.col("label") == "oos")
