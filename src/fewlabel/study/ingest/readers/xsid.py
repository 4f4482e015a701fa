"""xSID: a CoNLL file for each language."""

import re

import polars as pl

from fewlabel.study.ingest.bundle import Files
from fewlabel.study.ingest.readers import SCHEMA, lines


def read(files: Files) -> pl.DataFrame:
    rows = []
    for name in sorted(files):
        for block in "\n".join(lines(files[name])).strip().split("\n\n"):
            notes = dict(re.findall(r"^# ([\w-]+): (.*)", block, re.MULTILINE))
            rows.append((notes["text"], notes["intent"], name.partition(".")[0], int(notes["id"])))
    table = pl.DataFrame(rows, {**SCHEMA, "group": pl.String, "item": pl.Int64}, orient="row")
    # The Arabic file gives some sentences another intent than all their translations have.
    return table.with_columns(pl.col("label").mode().min().over("item"))
