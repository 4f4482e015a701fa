"""Yahoo's directory: an R data frame of word counts for each category."""

from pathlib import PurePosixPath

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from fewlabel.study.ingest.bundle import Files
from fewlabel.study.ingest.r_frames import read_frame
from fewlabel.study.ingest.readers import SCHEMA


def read(files: Files) -> pl.DataFrame:
    """A page's text is its anonymous words, each as often as the page has it."""
    pages = []
    for name in sorted(files):
        frame, columns = read_frame(files[name])
        category = PurePosixPath(name).stem.removeprefix("yahoo_").title()
        words, labels = (_repeated_names(frame, columns, prefix) for prefix in ("Att", "Label"))
        for text, classes in zip(words, labels, strict=True):
            pages.append((" ".join(text), classes[0] if len(classes) == 1 else None, category))
    return pl.DataFrame(pages, {**SCHEMA, "group": pl.String}, orient="row")


def _repeated_names(counts: csr_array, columns: np.ndarray, prefix: str) -> list[np.ndarray]:
    """For each row, the names of the columns with that prefix, each repeated by its cell."""
    chosen = np.flatnonzero(np.char.startswith(columns, prefix))
    counts = counts[:, chosen].astype(int)
    names = columns.astype(object)[chosen][np.repeat(counts.indices, counts.data)]
    return np.split(names, np.cumsum(counts.sum(axis=1))[:-1])
