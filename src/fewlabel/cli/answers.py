"""The second pass over a table: its rows again, with our columns of answers."""

import pickle
from collections import Counter
from collections.abc import Iterator
from tempfile import TemporaryFile

import numpy as np
import polars as pl

from fewlabel.assess.thresholds import DECIMALS, ConfidenceTally
from fewlabel.cli.columns import (
    BEST_GUESS,
    CONFIDENCE,
    EVIDENCE,
    GIVEN,
    LABEL,
    REVIEW,
    Added,
    EarlierColumns,
)
from fewlabel.cli.console import counted, note
from fewlabel.cli.corrections import Corrections
from fewlabel.cli.forms import choose_form
from fewlabel.cli.options import Answering
from fewlabel.cli.review import Review
from fewlabel.cli.survey import watched
from fewlabel.files.documents import Batch, Documents
from fewlabel.files.several import NONE
from fewlabel.files.table import Chunk, Output, fold
from fewlabel.text.columns import gather, is_blank
from fewlabel.transfer.model import Answers, Model

_SHOWN_CLASSES = 8
_ENCODER_ROWS = 500
_LABELS, _CHANCES = pl.List(pl.String), pl.List(pl.Float64)
_GUESSES = pl.Schema(
    {"guess": _LABELS, "chances": _CHANCES, "confidence": pl.Float64(), "words": pl.String()}
)
_TO_FILL_IN = Added("label")
Guessed = Iterator[tuple[Batch, pl.DataFrame]]


class Labeller:
    """Answers a table's blank rows chunk by chunk, and counts what it did."""

    def __init__(
        self,
        model: Model,
        documents: Documents,
        earlier: EarlierColumns,
        answering: Answering,
        review: Review | None = None,
        adds_label_column: bool = False,
    ) -> None:
        self._model, self._documents, self._answering = model, documents, answering
        self._review = review
        self._least = answering.min_confidence
        self._form = choose_form(model, documents)
        cells = documents.classes.labels()
        self._given_labels = pl.DataFrame(
            [list(cells), list(cells.values())], {"cell": pl.String, "label": _LABELS}, orient="col"
        )
        wanted = [
            *self._form.details(pl.col("answer"), pl.col("chances")),
            *[BEST_GUESS] * answering.leaves_blanks,
            *[REVIEW] * (review is not None),
        ]
        self._header, self._places = earlier.layout(wanted, [_TO_FILL_IN] * adds_label_column)
        self._corrections = Corrections(earlier, documents.label_names)
        self._review_order: dict[int, int] = {}
        self._sizes: Counter[str] = Counter()
        self._confidence_sum = self._strays = 0.0
        self._filled = self._given = self._empty = self._doubtful = 0

    def output(self, keeps_layout: bool) -> Output:
        """`keeps_layout` says whether the output's rows will have the numbers of the input's."""
        guessed = self._guessed(keeps_layout)
        if self._answering.target_precision is not None or self._review is not None:
            guessed = self._after_seeing_all(guessed)
        chunks = (self._chunk(batch, guesses) for batch, guesses in guessed)
        return Output(self._documents.table, self._header, list(self._places.values()), chunks)

    def column_name(self, column: Added) -> str:
        return self._header[self._places[column]]

    def describe(self) -> None:
        filled = self._filled
        if filled:
            shown = self._sizes.most_common(_SHOWN_CLASSES)
            sizes = ", ".join(f"{name} {count:,}" for name, count in shown)
            if others := len(self._sizes) - len(shown):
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
            if fold(self._header[place]) != fold(column.name):
                note(f"The table has its own {column.name!r}, so ours is {self._header[place]!r}.")
        self._corrections.describe()

    def _describe_doubts(self, filled: int) -> None:
        precision, waiting = self._answering.target_precision, filled + self._doubtful
        if precision is not None and waiting:
            note(f"At precision {precision:g}, {filled:,} of {counted(waiting, 'row')} answered.")
        if self._doubtful:
            below = f", below confidence {self._least:g}" if self._least <= 1 else ""
            column = self.column_name(BEST_GUESS)
            note(f"Left {counted(self._doubtful, 'row')} blank{below}; see {column!r}.")
        if (strays := round(self._strays)) and not self._model.several:
            note(f"About {counted(strays, 'row')} seem{'s' * (strays == 1)} to fit no class.")

    def _batches(self) -> Iterator[Batch]:
        batches = self._documents.batches()
        if self._model.encoder is None:
            return batches
        # An encoder is slow, and the progress bar should move.
        return (part for batch in batches for part in batch.parts(_ENCODER_ROWS))

    def _guessed(self, keeps_layout: bool) -> Guessed:
        """Each batch with the model's answer for each row, or nulls where it is not asked."""
        done, first_row = 0, self._documents.table.header_number + 1
        for batch in watched(self._batches(), "Labelling", self._documents.n_rows):
            places = np.arange(len(batch.texts))
            offsets = np.asarray(batch.chunk.numbers) - first_row if keeps_layout else done + places
            texts = batch.texts.to_list()
            is_asked = (batch.labels == "").to_numpy() & ~is_blank(texts)
            guesses = _GUESSES.to_frame().clear(1)  # the row for those that are not asked
            if is_asked.any():
                answers = self._model.answer(gather(texts, np.flatnonzero(is_asked)))
                guesses = pl.concat([guesses, self._guesses(answers)])
                self._strays += float(answers.stray.sum())
                if self._review is not None:
                    self._review.offer(offsets[is_asked], batch.texts.filter(is_asked), answers)
            done += len(batch.texts)
            yield batch, guesses[is_asked.cumsum() * is_asked].with_columns(offset=offsets)

    def _guesses(self, answers: Answers) -> pl.DataFrame:
        names = pl.Series(self._form.names).gather(answers.chosen.nonzero()[1])
        shown = self._form.shown(answers.chosen)
        chances = pl.Series(answers.probabilities[shown].astype(float).round(DECIMALS))
        confidence = pl.Series(answers.confidence.astype(float).round(DECIMALS))
        lists = _by_row(names, answers.chosen), _by_row(chances, shown)
        return pl.DataFrame([*lists, confidence, pl.Series(answers.evidence)], _GUESSES)

    def _after_seeing_all(self, guessed: Guessed) -> Guessed:
        """A threshold and a review depend on every row, so the guesses wait in a nameless file."""
        tally = ConfidenceTally()
        with TemporaryFile() as waiting:
            for _, guesses in guessed:
                tally.add(guesses["confidence"].drop_nulls().to_numpy())
                pickle.dump(guesses, waiting)
            if (precision := self._answering.target_precision) is not None:
                self._least = max(self._least, tally.threshold(precision).confidence)
            if self._review is not None:
                self._review_order = {row: n for n, row in enumerate(self._review.rows["row"], 1)}
            waiting.seek(0)
            for batch in watched(self._batches(), "Writing", self._documents.n_rows):
                yield batch, pickle.load(waiting)

    def _chunk(self, batch: Batch, guesses: pl.DataFrame) -> Chunk:
        given, sure, cell = pl.col("label").is_not_null(), pl.col("sure"), self._form.cell
        rows = (
            guesses.with_columns(cell=batch.labels, sure=pl.col("confidence") >= self._least)
            .join(self._given_labels, "cell", "left", maintain_order="left")
            .with_columns(answer=pl.when(sure).then("guess").otherwise("label"))
        )
        words = pl.when(sure).then(pl.col("words").replace("", None))
        cells = {
            LABEL: cell(pl.col("answer")),
            CONFIDENCE: pl.when(given).then(1.0).otherwise("confidence"),
            EVIDENCE: pl.when(given).then(pl.lit(GIVEN)).otherwise(words),
            BEST_GUESS: pl.when(~sure).then(cell(pl.col("guess"))),
            REVIEW: pl.col("offset").replace_strict(
                self._review_order, default=None, return_dtype=pl.Int64
            ),
            **self._form.details(pl.col("answer"), pl.col("chances")),
        }
        empty = pl.lit(None, pl.String)
        ours = rows.with_columns(cells.get(c, empty).alias(str(i)) for c, i in self._places.items())
        self._count(rows, batch)
        newest = rows.select(cell(pl.when(given).then("label").otherwise("guess"))).to_series()
        self._corrections.watch(batch, newest, rows["confidence"])
        columns = dict(enumerate(batch.chunk.columns))
        columns.update((place, ours[str(place)]) for place in self._places.values())
        return Chunk(batch.chunk.numbers, [columns[i] for i in range(len(self._header))])

    def _count(self, rows: pl.DataFrame, batch: Batch) -> None:
        filled = rows.filter("sure")
        self._filled += len(filled)
        self._sizes.update(filled["guess"].explode(empty_as_null=True).fill_null(NONE).to_list())
        self._confidence_sum += float(filled["confidence"].sum())
        self._doubtful += rows["guess"].count() - len(filled)
        self._given += rows["label"].count()
        self._empty += int(batch.is_data.sum()) - rows["guess"].count() - rows["label"].count()


def _by_row(values: pl.Series, present: np.ndarray) -> pl.Series:
    """A list for each row of `present`, from the values of its True cells in their order."""
    found = pl.DataFrame({"row": present.nonzero()[0], "list": values}).group_by("row").agg("list")
    rows = pl.DataFrame({"row": np.arange(len(present))})
    return rows.join(found, "row", "left", maintain_order="left")["list"].fill_null([])
