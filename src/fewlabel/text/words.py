"""Texts to word counts, in any script."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from fewlabel.errors import InputError
from fewlabel.limits import MAX_DOCUMENT_BYTES

_WORD = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:'\p{L}+)?(?:\+\+|#)?|[\p{So}\p{Sc}?!%]"


@dataclass(frozen=True)
class WordCounts:
    """How often each document (a row) has each word (a column). Words are sorted."""

    matrix: csr_array
    words: pl.Series

    def __len__(self) -> int:
        return int(self.matrix.shape[0])

    def take(self, rows: ArrayLike) -> "WordCounts":
        """Those documents, over just the words that they contain."""
        part = self.matrix[np.asarray(rows)]
        used, columns = np.unique(part.indices, return_inverse=True)
        matrix = csr_array((part.data, columns, part.indptr), shape=(part.shape[0], len(used)))
        return WordCounts(matrix, self.words.gather(used))


def as_texts(texts: Any) -> pl.Series:
    series = texts if isinstance(texts, pl.Series) else pl.Series(list(texts), dtype=pl.String)
    series = series.cast(pl.String).fill_null("").rename("text")
    if len(series) and series.str.len_bytes().to_numpy().max() > MAX_DOCUMENT_BYTES:
        raise InputError("a text is too long")
    return series


def count_words(texts: Any) -> WordCounts:
    lists = as_texts(texts).str.normalize("NFKC").str.to_lowercase().str.extract_all(_WORD)
    flat = lists.explode().drop_nulls()
    words = flat.unique().sort()
    columns = flat.cast(pl.Enum(words)).to_physical().to_numpy().astype(np.int32)
    starts = np.concatenate([[0], np.cumsum(lists.list.len().to_numpy())]).astype(np.int32)
    ones = np.ones(len(columns), np.float32)
    matrix = csr_array((ones, columns, starts), shape=(len(lists), len(words)))
    matrix.sum_duplicates()
    return WordCounts(matrix, words)


def positions(words: pl.Series, vocabulary: pl.Series) -> np.ndarray:
    """Each word's place in the vocabulary, or the vocabulary's length where it has none."""
    places = pl.int_range(len(vocabulary), eager=True)
    found = words.replace_strict(vocabulary, places, default=len(vocabulary), return_dtype=pl.Int64)
    return found.to_numpy()
