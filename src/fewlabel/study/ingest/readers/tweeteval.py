"""TweetEval: for each task, a file of tweets beside a file of labels."""

from pathlib import PurePosixPath

import polars as pl

from fewlabel.study.ingest.bundle import Files
from fewlabel.study.ingest.readers import SCHEMA, lines


def read(files: Files) -> pl.DataFrame:
    rows = []
    for name in sorted(name for name in files if name.endswith("_text.txt")):
        task = PurePosixPath(name).parent.name
        classes = dict(line.split("\t") for line in lines(files[f"{task}/mapping.txt"]))
        tweets, numbers = lines(files[name]), lines(files[name.replace("_text", "_labels")])
        rows += [(tweet, classes[n], task) for tweet, n in zip(tweets, numbers, strict=True)]
    return pl.DataFrame(rows, {**SCHEMA, "group": pl.String}, orient="row")
