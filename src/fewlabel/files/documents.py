"""The texts and labels in a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike

import polars as pl

from fewlabel.errors import InputError
from fewlabel.files.cells import NO_VALUE, Uncalculated, column_text
from fewlabel.files.folder import FolderTable
from fewlabel.files.formats import open_table
from fewlabel.files.labels import Classes
from fewlabel.files.several import SeveralClasses, ticked_lists
from fewlabel.files.table import Chunk, Table
from fewlabel.limits import MAX_DOCUMENT_BYTES

# Qualtrics' row of import ids, and SurveyMonkey's row of answer types.
_SURVEY_MARK = re.compile(r'\{"ImportId":.*|Open-Ended Response', re.DOTALL)
_SURVEY_NAMES = {"StartDate": "Start Date", "ResponseId": "Response ID", "EndDate": "End Date"}


@dataclass(frozen=True)
class Batch:
    """A chunk of rows, with a text and a label for each. Both are "" where there is none."""

    chunk: Chunk
    texts: pl.Series
    labels: pl.Series  # as they are spelt; `Classes.labels` gives their classes
    is_data: pl.Series  # false for further header rows and for totals

    def parts(self, length: int) -> Iterator[Batch]:
        for start in range(0, len(self.texts), length):
            rows = slice(start, start + length)
            chunk = Chunk(self.chunk.numbers[rows], [column[rows] for column in self.chunk.columns])
            yield Batch(chunk, self.texts[rows], self.labels[rows], self.is_data[rows])


class Documents:
    """A table's text columns, joined, and its labels: in no column, one, or one for each class."""

    def __init__(
        self, table: Table, text: Sequence[str], labels: Sequence[str], several: bool = False
    ) -> None:
        if isinstance(table, FolderTable):
            text, labels = ["text"], ["label"] if labels else []
        self.table = table
        self._texts = list(dict.fromkeys(table.position(name, "--text") for name in text))
        self._labels = list(dict.fromkeys(table.position(name, "--label") for name in labels))
        self.positions = self._texts + self._labels
        self.text_names = [table.header[position].strip() for position in self._texts]
        self.label_names = [table.header[position].strip() for position in self._labels]
        self.class_columns = self.label_names if len(self._labels) > 1 else []
        for position in set(self._labels) & set(self._texts):
            raise InputError(
                f"{table.name}: column {table.header[position].strip()!r} cannot be both text and "
                "label; change --text or --label"
            )
        # What `first_pass` finds:
        kind = SeveralClasses if several or self.class_columns else Classes
        self.classes = kind(table.name, ", ".join(self.label_names))
        self.n_rows = 0
        self.skipped: list[int] = []  # the rows that are not data

    def first_pass(self) -> Iterator[Batch]:
        """The batches, counted and checked on the way."""
        for batch in self.batches():
            numbers = batch.chunk.numbers
            self.n_rows += len(numbers)
            self.skipped += [numbers[row] for row in (~batch.is_data).arg_true()]
            if self._labels:
                stored = batch.chunk.columns[self._labels[0]]
                self.classes.add(
                    batch.labels, batch.labels if self.class_columns else stored, numbers
                )
            yield batch
        self.classes.settle(self.class_columns)
        if len(self._labels) == 1:
            self.table.check_labels(self._labels[0], self.classes.names(), self.classes.lone_rows())

    def batches(self) -> Iterator[Batch]:
        for count, chunk in enumerate(self.table.chunks()):
            not_data = self.table.not_data
            if count == 0:
                not_data = not_data | set(_survey_headers(self.table.header, chunk))
            cells = pl.DataFrame({str(i): self._cells(chunk, i, not_data) for i in self.positions})
            is_data = ~pl.Series(chunk.numbers, dtype=pl.Int64).is_in(list(not_data))
            if len(self.positions) > 1:  # files joined end to end repeat the header
                is_name = (pl.col(str(i)) == self.table.header[i] for i in self.positions)
                is_data &= ~cells.select(pl.all_horizontal(is_name)).to_series()
            labels = self._read_labels(
                [cells[str(i)].set(~is_data, "") for i in self._labels], chunk
            )
            yield Batch(chunk, self._joined(cells, chunk).set(~is_data, ""), labels, is_data)

    def _read_labels(self, columns: list[pl.Series], chunk: Chunk) -> pl.Series:
        if self.class_columns:
            named = dict(zip(self.class_columns, columns, strict=True))
            return ticked_lists(named, chunk.numbers, self.table.name)
        if columns:
            return self.classes.read(columns[0], chunk.numbers)
        return pl.repeat("", len(chunk.numbers), eager=True)

    def _joined(self, cells: pl.DataFrame, chunk: Chunk) -> pl.Series:
        parts = (pl.col(str(i)).replace(["", *NO_VALUE], None) for i in self._texts)
        joined = pl.concat_str(parts, separator="\n", ignore_nulls=True)
        texts = cells.select(joined).to_series().fill_null("").rename("text")
        too_long = (texts.str.len_bytes() > MAX_DOCUMENT_BYTES).arg_true()
        if len(too_long):
            raise InputError(
                f"{self.table.name}: the text in row {chunk.numbers[too_long[0]]} is over the "
                f"limit of {MAX_DOCUMENT_BYTES:,} bytes; shorten it"
            )
        return texts

    def _cells(self, chunk: Chunk, position: int, not_data: set[int]) -> pl.Series:
        column = chunk.columns[position]
        if self.table.is_worksheet:
            for number, value in zip(chunk.numbers, column, strict=True):
                if isinstance(value, Uncalculated) and number not in not_data:
                    raise InputError(
                        f"{self.table.name}: the formula in row {number}, column "
                        f"{self.table.header[position]!r} has no saved result; "
                        "open the workbook in a spreadsheet program and save it"
                    )
        return column_text(column)


def _survey_headers(header: list[str], first: Chunk) -> Sequence[int]:
    """The rows of questions and ids that survey tools put below the names."""
    for row in reversed(range(min(2, len(first.numbers)))):
        for name, column in zip(header, first.columns, strict=True):
            cell = column[row] if isinstance(column, pl.Series | tuple) else None
            if isinstance(cell, str) and (
                _SURVEY_MARK.fullmatch(cell) or cell == _SURVEY_NAMES.get(name)
            ):
                return first.numbers[: row + 1]
    return []


def read_documents(
    path: str | PathLike[str],
    text: str | Sequence[str] = "text",
    label: str = "label",
    sheet: str | None = None,
    encoding: str | None = None,
) -> pl.DataFrame:
    """A whole table, or a folder a class, as `text` and `label`. Either is "" where blank."""
    columns = [text] if isinstance(text, str) else list(text)
    frames = [pl.DataFrame(schema={"text": pl.String, "label": pl.String})]
    with open_table(path, [*columns, label], sheet, encoding) as table:
        documents = Documents(table, columns, [label])
        for batch in documents.first_pass():
            frames.append(pl.DataFrame({"text": batch.texts, "label": batch.labels}))
    return pl.concat(frames).with_columns(pl.col("label").replace(documents.classes.names()))
