"""A preprocessed corpus: a table of `row`, `text`, `label`, `group`, `split` and `item`.

A task draws its classes from one group: a dmoz category, a SIB-200 language, or else the whole
corpus. Off-topic documents come last and have no label. `row` survives filtering, so tasks drawn
from any part of a corpus point into the whole.
"""

from os import PathLike, fspath

import polars as pl

SPLITS = ("train", "holdout", "test")
UNSPLIT = "any"  # a class too small to split serves every split
OFF_TOPIC = "off-topic"


def load_corpus(path: str | PathLike[str]) -> pl.DataFrame:
    return pl.read_parquet(fspath(path), glob=False).with_row_index("row")


def in_split(corpus: pl.DataFrame, *splits: str) -> pl.DataFrame:
    """The documents that tasks of those splits may use."""
    if unknown := set(splits) - set(SPLITS):
        raise ValueError(f"no split {sorted(unknown)}; the splits are {SPLITS}")
    return corpus.filter(pl.col("split").is_in([*splits, UNSPLIT, OFF_TOPIC]))
