"""The second pass over a table: its rows again, with three columns of answers."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import polars as pl

from fewlabel.cli.console import counted, note
from fewlabel.cli.review import Review
from fewlabel.cli.survey import watched
from fewlabel.files.delimited import FORMULA
from fewlabel.files.documents import Batch, Classes, Documents
from fewlabel.files.table import Chunk, Output, Table, fold
from fewlabel.text.columns import is_blank
from fewlabel.transfer.model import Model

COLUMNS = ("predicted_label", "confidence", "evidence")
GIVEN = "(given)"
_SHOWN_CLASSES = 8
_ENCODER_ROWS = 500


class Labeller:
    """Answers a table's blank rows chunk by chunk, and counts what it did."""

    def __init__(
        self,
        model: Model,
        documents: Documents,
        classes: Classes,
        min_confidence: float,
        review: Review | None = None,
    ) -> None:
        self._model = model
        self._documents = documents
        self._min_confidence = min_confidence
        self._review = review
        self._class_names = pl.Series([str(name) for name in model.classes.tolist()])
        self._given_names = classes.names()
        numbered = model.classes.dtype.kind in "iu" and classes.are_integers()
        self._label_type = pl.Int64 if numbered else pl.String
        self._header, self._places = _place_columns(documents.table)
        self._filled: Counter[str] = Counter()
        self._confidence_sum = 0.0
        self._done = self._given = self._empty = self._doubtful = 0

    def output(self, n_rows: int) -> Output:
        return Output(self._documents.table, self._header, self._places, self._chunks(n_rows))

    def describe(self) -> None:
        filled = self._filled.total()
        if filled:
            shown = self._filled.most_common(_SHOWN_CLASSES)
            sizes = ", ".join(f"{name} {count:,}" for name, count in shown)
            if others := len(self._filled) - len(shown):
                sizes += f" and {others} more"
            mean = self._confidence_sum / filled
            note(f"Labelled {counted(filled, 'row')}, with mean confidence {mean:.2f}: {sizes}.")
        elif not self._doubtful:
            note("No row was waiting for a label.")
        if self._given:
            note(f"Kept {counted(self._given, 'given label')}.")
        if self._doubtful:
            rows = counted(self._doubtful, "row")
            note(f"Left {rows} blank, below confidence {self._min_confidence:g}.")
        if self._empty:
            note(f"Left {counted(self._empty, 'row')} blank, having no text.")
        for name, place in zip(COLUMNS, self._places, strict=True):
            if fold(self._header[place]) != name:
                note(f"The table has its own {name!r}, so ours is {self._header[place]!r}.")

    def _chunks(self, n_rows: int) -> Iterator[Chunk]:
        batches = self._documents.batches()
        if self._model.encoder is not None:  # it is slow, and the progress bar should move
            batches = (part for batch in batches for part in batch.parts(_ENCODER_ROWS))
        for batch in watched(batches, "Labelling", n_rows):
            columns = dict(enumerate(batch.chunk.columns))
            columns.update(zip(self._places, self._answer(batch), strict=True))
            yield Chunk(batch.chunk.numbers, [columns[i] for i in range(len(self._header))])

    def _answer(self, batch: Batch) -> list[pl.Series]:
        given = (batch.labels != "").to_numpy()
        rows = np.flatnonzero(~given & ~is_blank(batch.texts))
        labels = batch.labels.replace(self._given_names).replace("", None)
        confidence = np.where(given, 1.0, np.nan)
        evidence = pl.repeat(None, len(given), dtype=pl.String, eager=True)
        evidence = evidence.scatter(np.flatnonzero(given), GIVEN)
        if len(rows):
            texts = batch.texts.gather(rows)
            answers = self._model.answer(texts)
            confidence[rows] = answers.probabilities.max(axis=1).round(4)
            sure = confidence[rows] >= self._min_confidence
            predicted = self._class_names.gather(answers.probabilities.argmax(axis=1)[sure])
            labels = labels.scatter(rows[sure], predicted)
            words = answers.evidence.filter(sure).str.replace(FORMULA, "'$0").replace("", None)
            evidence = evidence.scatter(rows[sure], words)
            self._filled.update(predicted.to_list())
            self._confidence_sum += confidence[rows[sure]].sum()
            self._doubtful += int((~sure).sum())
            if self._review is not None:
                self._review.offer(self._done + rows, texts, answers.probabilities)
        self._done += len(given)
        self._given += int(given.sum())
        self._empty += int((~given).sum()) - len(rows)
        return [labels.cast(self._label_type), pl.Series(confidence).fill_nan(None), evidence]


def _place_columns(table: Table) -> tuple[list[str], list[int]]:
    """The output's header, and where the answers go in it.

    A table with all three columns is an earlier output. One with fewer has the user's own.
    """
    header = list(table.header)
    last_place = {fold(name): place for place, name in enumerate(header)}
    earlier = [last_place.get(f"fewlabel_{name}", last_place.get(name)) for name in COLUMNS]
    if None not in earlier:
        return header, [place for place in earlier if place is not None]
    for name in COLUMNS:
        while table.has(name):
            name = f"fewlabel_{name}"
        header.append(name)
    return header, list(range(len(table.header), len(header)))
