"""The list of the rows most worth labelling next."""

import polars as pl

from fewlabel.assess.review import Candidates
from fewlabel.cli.console import aligned, counted, excerpt, note
from fewlabel.transfer.model import Model


class Review(Candidates):
    def __init__(self, model: Model, pile: pl.Series, count: int) -> None:
        super().__init__(pile, count)
        self._model = model

    def describe(self, first_row: int) -> None:
        """List the chosen rows by their numbers in the output, which count from `first_row`."""
        chosen = self.chosen()
        if chosen.is_empty():
            return
        probabilities = self._model.probabilities(chosen["text"])
        lines = [
            (
                first_row + row,
                self._model.classes[chances.argmax()],
                f"{chances.max():.2f}",
                excerpt(text),
            )
            for (row, text), chances in zip(chosen.iter_rows(), probabilities, strict=True)
        ]
        note()
        note(f"The {counted(len(lines), 'row')} most worth labelling next:")
        for line in aligned([("row", "best guess", "confidence", "text"), *lines], "rlrl"):
            note(line)
