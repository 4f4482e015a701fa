"""Texts to word counts, in any script."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, vstack

from fewlabel.text.columns import as_texts
from fewlabel.text.sparse import drop_empty_columns
from fewlabel.text.tally import tally
from fewlabel.threads import even_runs, in_threads

LONGEST_WORD = 40  # characters past these add nothing to a word's vector or n-grams
_RUN_BYTES = 4_500_000
_WORD = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:'\p{L}+)?(?:\+\+|#)?|[\p{So}\p{Sc}?!%]"
_INVISIBLE = r"[\p{Cf}--\u200b]|[\ufe0e\ufe0f]"  # soft hyphens, joiners, emoji styles
_IDEOGRAPHIC = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_SPACELESS = rf"[{_IDEOGRAPHIC}\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}]"


@dataclass(frozen=True, eq=False)
class WordCounts:
    """How often each document (a row) has each word (a column). Words are sorted."""

    matrix: csr_array
    words: pl.Series

    def __len__(self) -> int:
        return int(self.matrix.shape[0])

    def take(self, rows: ArrayLike) -> "WordCounts":
        """Those documents, over just the words that they contain."""
        matrix, used = drop_empty_columns(self.matrix[np.asarray(rows)])
        return WordCounts(matrix, self.words.gather(used))


def count_words(texts: Any) -> WordCounts:
    """Count lower-cased words. A script without spaces gives overlapping runs of characters."""
    texts = as_texts(texts)
    # Splitting at spaces is cheap. All else is done once for each distinct piece.
    runs = even_runs(texts.str.len_bytes().to_numpy(), _RUN_BYTES)
    in_runs, run_pieces = zip(*in_threads(lambda run: _split(texts[run]), runs), strict=True)
    places, pieces = tally(pl.concat([each.implode() for each in run_pieces]))
    in_pieces, words = _words_of(pieces)

    def count(run: int) -> csr_array:
        return in_runs[run] @ in_pieces[places.indices[slice(*places.indptr[run : run + 2])]]

    return WordCounts(vstack(in_threads(count, range(len(runs))), format="csr"), words)


def _split(texts: pl.Series) -> tuple[csr_array, pl.Series]:
    return tally(texts.str.replace_all("\n", " ", literal=True).str.split(" "))


def _words_of(pieces: pl.Series) -> tuple[csr_array, pl.Series]:
    in_pieces, words = tally(_fold(pieces).str.extract_all(_WORD))
    if words.str.contains(_SPACELESS).any():
        in_words, words = tally(_cut_spaceless(words))
        in_pieces = in_pieces @ in_words
    order = words.arg_sort().to_numpy()
    in_pieces = in_pieces[:, order]
    in_pieces.sort_indices()  # so that a text's words are added up in one order in every batch
    return in_pieces, words.gather(order).rename("word")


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
