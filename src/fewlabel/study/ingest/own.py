"""A user's own corpus, read as the command line would read it."""

from pathlib import Path
from typing import Any

import polars as pl

from fewlabel.files.documents import read_documents
from fewlabel.study.ingest.preprocess import store


def preprocess_own(corpus: str, path: Path, reading: dict[str, Any], **settings: Any) -> None:
    documents = read_documents(path, **reading)
    store(documents.with_columns(pl.col("label").replace("", None)), corpus, **settings)
