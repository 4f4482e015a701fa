"""The rows most worth labelling next: those that teach most, or the likeliest of one class."""

from typing import Any

import numpy as np
import polars as pl

from fewlabel.errors import InputError
from fewlabel.text.copies import copy_groups
from fewlabel.text.sparse import with_values
from fewlabel.text.vectors import wordllama_table
from fewlabel.text.words import count_words
from fewlabel.transfer.model import Answers, Model

_COVERING_ROWS = 200  # a longer list goes on with the most doubtful rows
_SPARE_ROWS = 2_000  # held beyond the list's own, so that copies are seldom looked for
_SCHEMA = pl.Schema({"row": pl.Int64(), "text": pl.String(), "priority": pl.Float64()})


class Candidates:
    """Chooses `count` rows of a table as it streams by. None is a copy of another or of an example.

    With `find` they are the likeliest of that class. Otherwise they are those that should teach
    most, chosen among the `pile`, which is a sample of the unlabelled texts.
    """

    def __init__(
        self, model: Model, labelled: pl.Series, pile: pl.Series, count: int, find: Any = None
    ) -> None:
        self.model, self._labelled, self._pile, self._count = model, labelled, pile, count
        self._wanted = None if find is None else _place(model, find)
        self._best = self._sampled = pl.DataFrame(schema=_SCHEMA)
        self._floor = -np.inf

    def offer(self, rows: np.ndarray, texts: pl.Series, answers: Answers) -> None:
        """Take unlabelled rows, by numbers of the caller's choice, with the model's answers."""
        if self._wanted is None:
            priority = 1 - answers.confidence
        else:
            priority = answers.probabilities[:, self._wanted]
            if not self.model.several:  # then they are among the classes
                priority = priority * (1 - answers.stray)
        offered = pl.DataFrame([rows, texts, priority], _SCHEMA).filter(~answers.blank)
        if self._wanted is None:
            in_pile = offered.filter(pl.col("text").is_in(self._pile.implode()))
            self._sampled = _joined(self._sampled, in_pile)
        self._best = _joined(self._best, offered.filter(pl.col("priority") >= self._floor))
        if len(self._best) > 2 * self._count + _SPARE_ROWS:
            # Twice as many, as texts that come later may show some of them to be copies.
            self._best = self._new(_ranked(self._best)).head(2 * self._count)
            if len(self._best) == 2 * self._count:
                self._floor = self._best["priority"][-1]

    def chosen(self) -> pl.DataFrame:
        """`row` and `text`, the most useful first."""
        ranked = _ranked(self._best)
        if len(sample := self._new(_ranked(self._sampled))):
            sizes = np.array([size or 1 for size in self.model.class_sizes], float)
            answers = self.model.answer(sample["text"])
            count = min(self._count, _COVERING_ROWS)
            covering = cover(
                sample["text"], answers.probabilities, 1 - answers.confidence, sizes, count
            )
            ranked = pl.concat([sample[covering], ranked])
        return self._new(ranked).head(self._count).select("row", "text")

    def _new(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Those that are no copy of a labelled text or of an earlier one."""
        # The pile is there to show which passages are signatures.
        groups = pl.Series(copy_groups(pl.concat([self._labelled, rows["text"], self._pile])))
        return rows.filter(groups.is_first_distinct().slice(len(self._labelled), len(rows)))


def cover(
    texts: pl.Series, probabilities: np.ndarray, doubt: np.ndarray, sizes: np.ndarray, count: int
) -> list[int]:
    """Positions of texts, each the most like the doubtful ones that no earlier choice is like.

    The most doubtful texts themselves are often oddities, and at first teach no more than random
    ones. Doubt weighs more where the text may be of a class that has few examples.
    """
    vectors = text_vectors(texts)
    likeness = np.maximum(vectors @ vectors.T, 0)
    chosen: list[int] = []
    for _ in range(min(count, len(texts))):
        gains = likeness @ (doubt * (probabilities @ sizes**-2.0)).astype(np.float32)
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        sizes = sizes + probabilities[chosen[-1]]
        # What is left is how much better than the chosen texts each other would stand for a text.
        likeness -= likeness[chosen[-1]].copy()
        likeness.clip(min=0, out=likeness)
    return chosen


def text_vectors(texts: pl.Series) -> np.ndarray:
    """Summed word vectors, about the mean text and of length 1."""
    counts = count_words(texts)
    words = wordllama_table().embed(counts.words)
    values = with_values(counts.matrix, np.sqrt(counts.matrix.data))
    vectors = _unit((values @ words.tokens) @ words.table)
    return _unit(vectors - vectors.mean(axis=0))


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)


def _place(model: Model, label: Any) -> int:
    names = [str(name) for name in model.classes.tolist()]
    if str(label) not in names:
        raise InputError(f"no class {str(label)!r} to find: choose from {names}")
    return names.index(str(label))


def _ranked(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.sort("priority", "text", descending=[True, False])


def _joined(held: pl.DataFrame, more: pl.DataFrame) -> pl.DataFrame:
    rows = pl.concat([held, more]).unique("text", keep="first", maintain_order=True)
    # Copied, or each text would keep its whole chunk in memory.
    return pl.DataFrame(rows.to_dict(as_series=False), _SCHEMA)
