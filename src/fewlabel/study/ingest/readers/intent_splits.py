"""The published few-shot splits of Banking77 and CLINC150: texts beside labels, line for line."""

import polars as pl

from fewlabel.study.ingest.bundle import Files
from fewlabel.study.ingest.readers import lines


def read(files: Files) -> pl.DataFrame:
    parts = []
    for name in sorted(name for name in files if name.endswith("/seq.in")):
        corpus, split, _ = name.split("/")
        rows = {"text": lines(files[name]), "label": lines(files[f"{corpus}/{split}/label"])}
        parts.append(pl.DataFrame(rows | {"group": corpus.lower(), "split": split}))
    return pl.concat(parts).with_columns(item=pl.int_range(pl.len()))
