"""The rows most worth labelling next: those that teach most, or the likeliest of one class."""

from typing import Any

import numpy as np
import polars as pl

from fewlabel.errors import InputError
from fewlabel.text.copies import copy_groups
from fewlabel.text.sparse import unit_rows, with_values
from fewlabel.text.vectors import wordllama_table
from fewlabel.text.words import count_words
from fewlabel.transfer.model import Answers, Model

_PLANNED_ROWS = 200  # a longer list goes on with the most doubtful rows
_NOISE = 0.5  # of a label, beside the unit length of its text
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
        offered = pl.DataFrame([rows, texts, self._priority(answers)], _SCHEMA)
        offered = offered.filter(~answers.blank)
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
            vectors = text_vectors(pl.concat([sample["text"], self._labelled]))
            count, doubt = min(self._count, _PLANNED_ROWS), sample["priority"].to_numpy()
            planned = most_telling(vectors[: len(sample)], vectors[len(sample) :], doubt, count)
            ranked = pl.concat([sample[planned], ranked])
        return self._new(ranked).head(self._count).select("row", "text")

    def _priority(self, answers: Answers) -> np.ndarray:
        several, fits = self.model.several, 1 - answers.stray
        if self._wanted is not None:
            return answers.probabilities[:, self._wanted] * (1 if several else fits)
        if several:
            return 1 - answers.confidence
        second, first = np.partition(answers.probabilities, -2)[:, -2:].T
        return 1 - (first - second) * fits

    def _new(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Those that are no copy of a labelled text or of an earlier one."""
        # The pile is there to show which passages are signatures.
        groups = pl.Series(copy_groups(pl.concat([self._labelled, rows["text"], self._pile])))
        return rows.filter(groups.is_first_distinct().slice(len(self._labelled), len(rows)))


def most_telling(
    vectors: np.ndarray, labelled: np.ndarray, doubt: np.ndarray, count: int
) -> list[int]:
    """Places in `vectors`, each the one whose label would say most about the doubtful texts.

    That is the fall in the variance of a Bayesian linear model's answers for them, given the
    `labelled` vectors and the earlier choices. The most doubtful texts are often mere oddities.
    """
    precision = np.eye(vectors.shape[1]) + labelled.T @ labelled / _NOISE
    unknown = vectors @ np.linalg.inv(precision)
    wanted = unknown @ ((doubt * vectors.T) @ vectors)
    chosen: list[int] = []
    for _ in range(min(count, len(vectors))):
        variances = np.einsum("ij,ij->i", unknown, vectors) + _NOISE
        gains = np.einsum("ij,ij->i", unknown, wanted) / variances
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        told = unknown @ vectors[best] / variances[best]
        unknown -= np.outer(told, unknown[best])
        wanted -= np.outer(told, wanted[best])
    return chosen


def text_vectors(texts: pl.Series) -> np.ndarray:
    """Summed word vectors, about the mean text and of length 1."""
    counts = count_words(texts)
    words = wordllama_table().embed(counts.words)
    values = with_values(counts.matrix, np.sqrt(counts.matrix.data))
    vectors = unit_rows((values @ words.tokens) @ words.table)
    return unit_rows(vectors - vectors.mean(axis=0))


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
