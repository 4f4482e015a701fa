"""The rows most worth labelling next."""

import numpy as np
import polars as pl

from fewlabel.cli.console import aligned, counted, excerpt, note
from fewlabel.transfer.model import Model


def margins(probabilities: np.ndarray) -> np.ndarray:
    """The likeliest class's lead over the next."""
    top = np.partition(probabilities, -2, axis=1)
    return top[:, -1] - top[:, -2]


def choose_for_review(model: Model, texts: pl.Series, count: int) -> np.ndarray:
    """Positions among the distinct `texts`, the most useful first."""
    return np.argsort(margins(model.probabilities(texts)), kind="stable")[:count]


class Review:
    """Gathers candidates as a table streams by: the pile's texts and the most doubtful ones."""

    def __init__(self, model: Model, pile: pl.Series, count: int) -> None:
        self._model, self._pile, self._count = model, pile, count
        self._held = pl.DataFrame(schema={"row": pl.Int64, "text": pl.String, "margin": pl.Float64})

    def offer(self, rows: np.ndarray, texts: pl.Series, probabilities: np.ndarray) -> None:
        offered = pl.DataFrame([rows, texts, margins(probabilities)], self._held.schema)
        doubtful = pl.col("margin").rank("ordinal") <= self._count
        held = (
            pl.concat([self._held, offered])
            .unique("text", keep="first", maintain_order=True)
            .filter(doubtful | pl.col("text").is_in(self._pile.implode()))
        )
        # Copied, or each text would keep its whole chunk in memory.
        self._held = pl.DataFrame(held.to_dict(as_series=False), held.schema)

    def describe(self, first_row: int) -> None:
        """List the chosen rows by their numbers in the output, which count from `first_row`."""
        if self._held.is_empty():
            return
        chosen = self._held[choose_for_review(self._model, self._held["text"], self._count)]
        probabilities = self._model.probabilities(chosen["text"])
        lines = [
            (
                first_row + row,
                self._model.classes[chances.argmax()],
                f"{chances.max():.2f}",
                excerpt(text),
            )
            for (row, text, _), chances in zip(chosen.iter_rows(), probabilities, strict=True)
        ]
        note()
        note(f"The {counted(len(lines), 'row')} most worth labelling next:")
        for line in aligned([("row", "best guess", "confidence", "text"), *lines], "rlrl"):
            note(line)
