"""The list of the rows most worth labelling next."""

from functools import cached_property

import polars as pl

from fewlabel.assess.review import Candidates
from fewlabel.cli.console import aligned, counted, excerpt, note
from fewlabel.cli.survey import Survey
from fewlabel.files.labels import class_key
from fewlabel.files.several import NONE
from fewlabel.transfer.model import Model

_ROWS_TO_FIND = 20


class Review(Candidates):
    def __init__(self, model: Model, survey: Survey, count: int, find: str | None) -> None:
        names = {class_key(str(name)): str(name) for name in model.classes.tolist()}
        self._find = find and names.get(class_key(find), find)
        super().__init__(model, survey.texts, survey.pile, count or _ROWS_TO_FIND, self._find)

    @cached_property
    def rows(self) -> pl.DataFrame:
        """The choice, once every row has been offered."""
        return self.chosen()

    def describe(self, first_row: int, column: str) -> None:
        """List the chosen rows by their numbers in the output, which count from `first_row`."""
        if self.rows.is_empty():
            return
        answers = self.model.answer(self.rows["text"])
        guesses = ("; ".join(map(str, self.model.classes[each])) for each in answers.chosen)
        lines = [
            (first_row + row, guess or NONE, f"{confidence:.2f}", excerpt(text))
            for row, text, guess, confidence in zip(
                *self.rows, guesses, answers.confidence, strict=True
            )
        ]
        kind = f"likeliest to be {self._find!r}" if self._find else "most worth labelling next"
        note()
        note(f"The {counted(len(lines), 'row')} {kind} (sort the output by {column!r}):")
        for line in aligned([("row", "best guess", "confidence", "text"), *lines], "rlrl"):
            note(line)
