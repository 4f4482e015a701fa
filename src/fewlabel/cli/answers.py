"""The second pass over a table: its rows again, with our columns of answers."""

import pickle
from collections import Counter
from collections.abc import Iterator
from tempfile import TemporaryFile

import numpy as np
import polars as pl

from fewlabel.assess.thresholds import DECIMALS, ConfidenceTally
from fewlabel.cli.columns import BEST_GUESS, CONFIDENCE, EVIDENCE, GIVEN, LABEL, EarlierColumns
from fewlabel.cli.console import counted, note
from fewlabel.cli.corrections import Corrections
from fewlabel.cli.options import Answering
from fewlabel.cli.review import Review
from fewlabel.cli.survey import watched
from fewlabel.files.documents import Batch, Documents
from fewlabel.files.table import Chunk, Output, fold
from fewlabel.text.columns import is_blank
from fewlabel.transfer.model import Model

_SHOWN_CLASSES = 8
_ENCODER_ROWS = 500
_GUESSES = pl.Schema({"guess": pl.String, "confidence": pl.Float64, "words": pl.String})


class Labeller:
    """Answers a table's blank rows chunk by chunk, and counts what it did."""

    def __init__(
        self,
        model: Model,
        documents: Documents,
        earlier: EarlierColumns,
        answering: Answering,
        review: Review | None = None,
    ) -> None:
        self._model, self._documents, self._answering = model, documents, answering
        self._review = review
        self._least = answering.min_confidence
        self._class_names = pl.Series([str(name) for name in model.classes.tolist()])
        self._given_names = documents.classes.names(known=self._class_names)
        numbered = model.classes.dtype.kind in "iu" and documents.classes.are_integers()
        self._label_type = pl.Int64 if numbered else pl.String
        self._header, self._places = earlier.layout([BEST_GUESS] if answering.leaves_blanks else [])
        self._corrections = Corrections(earlier, documents.label_name)
        self._filled: Counter[str] = Counter()
        self._confidence_sum = self._strays = 0.0
        self._given = self._empty = self._doubtful = 0

    def output(self, keeps_layout: bool) -> Output:
        """`keeps_layout` says whether the output's rows will have the numbers of the input's."""
        guessed = self._guessed(keeps_layout)
        if self._answering.target_precision is not None:
            guessed = self._after_setting_threshold(guessed, self._answering.target_precision)
        chunks = (self._chunk(batch, guesses) for batch, guesses in guessed)
        return Output(self._documents.table, self._header, list(self._places.values()), chunks)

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
        self._describe_doubts(filled)
        if self._empty:
            note(f"Left {counted(self._empty, 'row')} blank, having no text.")
        for column, place in self._places.items():
            if fold(self._header[place]) != column.name:
                note(f"The table has its own {column.name!r}, so ours is {self._header[place]!r}.")
        self._corrections.describe()

    def _describe_doubts(self, filled: int) -> None:
        precision, waiting = self._answering.target_precision, filled + self._doubtful
        if precision is not None and waiting:
            note(f"At precision {precision:g}, {filled:,} of {counted(waiting, 'row')} answered.")
        if self._doubtful:
            below = f", below confidence {self._least:g}" if self._least <= 1 else ""
            column = self._header[self._places[BEST_GUESS]]
            note(f"Left {counted(self._doubtful, 'row')} blank{below}; see {column!r}.")
        if strays := round(self._strays):
            note(f"About {counted(strays, 'row')} seem{'s' * (strays == 1)} to fit no class.")

    def _batches(self) -> Iterator[Batch]:
        batches = self._documents.batches()
        if self._model.encoder is None:
            return batches
        # An encoder is slow, and the progress bar should move.
        return (part for batch in batches for part in batch.parts(_ENCODER_ROWS))

    def _guessed(self, keeps_layout: bool) -> Iterator[tuple[Batch, pl.DataFrame]]:
        """Each batch with the model's answer for each row, or nulls where it is not asked."""
        done, first_row = 0, self._documents.table.header_number + 1
        for batch in watched(self._batches(), "Labelling", self._documents.n_rows):
            rows = np.flatnonzero((batch.labels == "").to_numpy() & ~is_blank(batch.texts))
            guesses = _GUESSES.to_frame().clear(len(batch.texts))
            if len(rows):
                texts = batch.texts.gather(rows)
                answers = self._model.answer(texts)
                names = self._class_names.gather(answers.probabilities.argmax(axis=1))
                confidence = pl.Series(answers.confidence.astype(float).round(DECIMALS))
                found = zip(guesses, (names, confidence, answers.evidence), strict=True)
                guesses = pl.DataFrame([empty.scatter(rows, cells) for empty, cells in found])
                self._strays += float(answers.stray.sum())
                if self._review is not None:
                    numbers = np.asarray(batch.chunk.numbers)[rows]
                    offsets = numbers - first_row if keeps_layout else done + rows
                    self._review.offer(offsets, texts, answers)
            done += len(batch.texts)
            yield batch, guesses

    def _after_setting_threshold(
        self, guessed: Iterator[tuple[Batch, pl.DataFrame]], precision: float
    ) -> Iterator[tuple[Batch, pl.DataFrame]]:
        """The threshold depends on every row, so the guesses wait in a file that has no name."""
        tally = ConfidenceTally()
        with TemporaryFile() as waiting:
            for _, guesses in guessed:
                tally.add(guesses["confidence"].drop_nulls().to_numpy())
                pickle.dump(guesses, waiting)
            self._least = max(self._least, tally.threshold(precision).confidence)
            waiting.seek(0)
            for batch in watched(self._batches(), "Writing", self._documents.n_rows):
                yield batch, pickle.load(waiting)

    def _chunk(self, batch: Batch, guesses: pl.DataFrame) -> Chunk:
        rows = guesses.with_columns(
            label=batch.labels.replace(self._given_names).replace("", None),
            sure=pl.col("confidence") >= self._least,
        )
        given, sure = pl.col("label").is_not_null(), pl.col("sure")
        words = pl.when(sure).then(pl.col("words").replace("", None))
        cells = {
            LABEL: pl.coalesce("label", pl.when(sure).then("guess")).cast(self._label_type),
            CONFIDENCE: pl.when(given).then(1.0).otherwise("confidence"),
            EVIDENCE: pl.when(given).then(pl.lit(GIVEN)).otherwise(words),
            BEST_GUESS: pl.when(~sure).then("guess").cast(self._label_type),
        }
        ours = rows.select(cells[column].alias(column.name) for column in self._places)
        self._count(rows, batch)
        self._corrections.watch(batch, rows["label"].fill_null(rows["guess"]), rows["confidence"])
        columns = dict(enumerate(batch.chunk.columns))
        columns.update(zip(self._places.values(), ours, strict=True))
        return Chunk(batch.chunk.numbers, [columns[i] for i in range(len(self._header))])

    def _count(self, rows: pl.DataFrame, batch: Batch) -> None:
        filled = rows.filter("sure")
        self._filled.update(filled["guess"].to_list())
        self._confidence_sum += float(filled["confidence"].sum())
        self._doubtful += rows["guess"].count() - len(filled)
        self._given += rows["label"].count()
        self._empty += int(batch.is_data.sum()) - rows["guess"].count() - rows["label"].count()
