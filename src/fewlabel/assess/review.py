"""The rows most worth labelling next."""

import numpy as np
import polars as pl

from fewlabel.text.sparse import with_values
from fewlabel.text.vectors import wordllama_table
from fewlabel.text.words import count_words
from fewlabel.transfer.pile import sample_pile

_COVERING_ROWS = 200  # a longer list goes on with the most doubtful rows


def choose_for_review(texts: pl.Series, doubt: np.ndarray, count: int) -> np.ndarray:
    """Positions among the distinct `texts`, the most useful first.

    Each is the text most like the doubtful ones that no earlier choice is like. The most doubtful
    texts themselves are often oddities, and at first teach no more than random ones.
    """
    sample = np.flatnonzero(texts.is_in(sample_pile(texts).implode()).to_numpy())
    likeness, weights = _likeness(texts.gather(sample)), doubt[sample].astype(np.float32)
    chosen: list[int] = []
    for _ in range(min(count, len(sample), _COVERING_ROWS)):
        gains = likeness @ weights
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        # What is left is how much better than the chosen texts each other would stand for a text.
        likeness -= likeness[chosen[-1]].copy()
        likeness.clip(min=0, out=likeness)
    by_doubt = np.argsort(-doubt, kind="stable")
    return np.concatenate([sample[chosen], by_doubt[~np.isin(by_doubt, sample[chosen])]])[:count]


def _likeness(texts: pl.Series) -> np.ndarray:
    """Cosines of the texts' word vectors, about the mean text, and none below 0."""
    counts = count_words(texts)
    words = wordllama_table().embed(counts.words)
    values = with_values(counts.matrix, np.sqrt(counts.matrix.data))
    vectors = _unit((values @ words.tokens) @ words.table)
    vectors = _unit(vectors - vectors.mean(axis=0))
    return np.maximum(vectors @ vectors.T, 0)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)


class Candidates:
    """Gathers candidates as a table streams by: the pile's texts and the most doubtful ones."""

    def __init__(self, pile: pl.Series, count: int) -> None:
        self._pile, self._count = pile, count
        self._held = pl.DataFrame(schema={"row": pl.Int64, "text": pl.String, "doubt": pl.Float64})

    def offer(self, rows: np.ndarray, texts: pl.Series, probabilities: np.ndarray) -> None:
        offered = pl.DataFrame([rows, texts, 1 - probabilities.max(axis=1)], self._held.schema)
        doubtful = pl.col("doubt").rank("ordinal", descending=True) <= self._count
        held = (
            pl.concat([self._held, offered])
            .unique("text", keep="first", maintain_order=True)
            .filter(doubtful | pl.col("text").is_in(self._pile.implode()))
        )
        # Copied, or each text would keep its whole chunk in memory.
        self._held = pl.DataFrame(held.to_dict(as_series=False), held.schema)

    def chosen(self) -> pl.DataFrame:
        """`row` and `text`, the most useful first."""
        held = self._held
        if not held.is_empty():
            held = held[choose_for_review(held["text"], held["doubt"].to_numpy(), self._count)]
        return held.select("row", "text")
