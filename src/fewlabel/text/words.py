"""Texts to word counts, in any script."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from fewlabel.text.columns import as_texts

_WORD = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:'\p{L}+)?(?:\+\+|#)?|[\p{So}\p{Sc}?!%]"
_INVISIBLE = r"[\p{Cf}--\u200b]|[\ufe0e\ufe0f]"  # soft hyphens, joiners, emoji styles
_IDEOGRAPHIC = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_SPACELESS = rf"[{_IDEOGRAPHIC}\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}]"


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


def count_words(texts: Any) -> WordCounts:
    """Count lower-cased words. A script without spaces gives overlapping runs of characters."""
    counts = count_terms(_fold(as_texts(texts)).str.extract_all(_WORD))
    if not counts.words.str.contains(_SPACELESS).any():
        return counts
    pieces = count_terms(_cut_spaceless(counts.words))
    matrix = counts.matrix @ pieces.matrix
    matrix.sort_indices()
    return WordCounts(matrix, pieces.words)


def count_terms(lists: pl.Series) -> WordCounts:
    """Count the strings in a column of lists."""
    terms = lists.explode(empty_as_null=False).cast(pl.Categorical(pl.Categories.random()))
    codes = terms.to_physical().to_numpy()
    distinct = terms.unique()
    words = distinct.cast(pl.String).rename("word")
    order = words.arg_sort()
    column_of = np.zeros(codes.max(initial=0) + 1, np.int32)
    column_of[distinct.to_physical().gather(order).to_numpy()] = np.arange(len(words))
    starts = np.zeros(len(lists) + 1, np.int32)
    np.cumsum(lists.list.len().to_numpy(), out=starts[1:])
    ones = np.ones(len(codes), np.float32)
    # Transposing twice sorts each row's columns in linear time.
    by_word = csr_array((ones, column_of[codes], starts), shape=(len(lists), len(words))).tocsc()
    by_word.sum_duplicates()
    return WordCounts(by_word.tocsr(), words.gather(order))


def positions(words: pl.Series, vocabulary: pl.Series) -> np.ndarray:
    """Each word's place in the vocabulary, or the vocabulary's length where it has none."""
    places = pl.int_range(len(vocabulary), eager=True)
    found = words.replace_strict(vocabulary, places, default=len(vocabulary), return_dtype=pl.Int64)
    return found.to_numpy()


def _fold(texts: pl.Series) -> pl.Series:
    # Normalising is slow and changes no ASCII text.
    other = (texts.str.len_bytes() != texts.str.len_chars()).arg_true()
    if len(other):
        plain = texts.gather(other).str.normalize("NFKC").str.replace_all(_INVISIBLE, "")
        texts = texts.clone().scatter(other, plain.str.replace_many(["’", "İ"], ["'", "I"]))
    return texts.str.to_lowercase()


def _cut_spaceless(words: pl.Series) -> pl.Series:
    """Each word as a list: itself, or its pairs of ideographs and its triples of other letters."""
    unit = pl.col("unit")
    spaceless = unit.str.contains(_SPACELESS)
    run = pl.struct("index", spaceless).rle_id()
    ahead = [pl.when(run.shift(-step) == run).then(unit.shift(-step)) for step in (1, 2)]
    piece = (
        pl.when(unit.str.contains(_IDEOGRAPHIC))
        .then(pl.concat_str(unit, ahead[0]))
        .otherwise(pl.concat_str(unit, *ahead))
    )
    whole_run = pl.concat_str(unit, *ahead, ignore_nulls=True)
    starts_run = run.ne_missing(run.shift(1))
    return (
        words.str.extract_all(rf"{_SPACELESS}\p{{M}}*|[^{_SPACELESS}]+")
        .to_frame("unit")
        .with_row_index()
        .explode("unit", empty_as_null=False)
        .with_columns(piece=pl.coalesce(piece, pl.when(starts_run).then(whole_run)))
        .group_by("index", maintain_order=True)
        .agg(pl.col("piece").drop_nulls())
        .get_column("piece")
    )
