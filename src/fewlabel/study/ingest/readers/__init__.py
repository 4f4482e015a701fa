"""A module for each corpus, named after it, so that a new one reruns no other.

Its `read` turns the files into a table of `text` and `label`, with nothing dropped yet. Where a
text may have several labels or none, a list `labels` takes the place of `label`. Its `describe`,
if it has one, says what the classes mean.
"""

from collections.abc import Callable
from pathlib import PurePosixPath

import polars as pl

from fewlabel.study.ingest.bundle import Files

SCHEMA = {"text": pl.String, "label": pl.String}
NAMES = pl.List(pl.String)


def by_folder(files: Files, text_of: Callable[[bytes], str]) -> pl.DataFrame:
    rows = [(text_of(files[name]), PurePosixPath(name).parent.name) for name in sorted(files)]
    return pl.DataFrame(rows, SCHEMA, orient="row")


def lines(content: bytes) -> list[str]:
    # Split as bytes: a text may hold characters that end a line in Unicode.
    return [line.decode() for line in content.splitlines()]
