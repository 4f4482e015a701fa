"""A preprocessed corpus: a table of `row`, `text`, `label`, `group`, `split` and `item`.

A task draws its classes from one group: a directory's category, a language, a TweetEval task, or
else the whole corpus. Off-topic documents come last and have no label. `row` survives filtering, so
tasks drawn from any part of a corpus point into the whole.

Where a text may have several labels or none, a column `labels` lists them, and `label` is null
unless there is exactly one. Such a text is not off-topic: only its `split` says that.
"""

import json
from os import PathLike, fspath

import polars as pl

SPLITS = ("train", "holdout", "test")
UNSPLIT = "any"  # a class too small to split serves every split
OFF_TOPIC = "off-topic"
CODEBOOK = "codebook"  # a key in the Parquet file's metadata


def load_corpus(path: str | PathLike[str]) -> pl.DataFrame:
    return pl.read_parquet(fspath(path), glob=False).with_row_index("row")


def load_codebook(path: str | PathLike[str]) -> dict[str, str | None]:
    """Every class of a corpus, with what its authors say that it means, if they do."""
    return dict(json.loads(pl.read_parquet_metadata(fspath(path))[CODEBOOK]))


def in_split(corpus: pl.DataFrame, *splits: str) -> pl.DataFrame:
    """The documents that tasks of those splits may use."""
    if unknown := set(splits) - set(SPLITS):
        raise ValueError(f"no split {sorted(unknown)}; the splits are {SPLITS}")
    return corpus.filter(pl.col("split").is_in([*splits, UNSPLIT, OFF_TOPIC]))
