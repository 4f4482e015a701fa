"""The texts and labels in a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from os import PathLike
from typing import Any

import polars as pl

from fewlabel.errors import InputError
from fewlabel.files.cells import Uncalculated, cell_text, column_text, is_missing, values
from fewlabel.files.folder import FolderTable
from fewlabel.files.formats import open_table
from fewlabel.files.table import Chunk, Table, fold
from fewlabel.limits import MAX_CLASSES, MAX_DOCUMENT_BYTES


@dataclass(frozen=True)
class Batch:
    """A chunk of rows, with a text and a label for each. Both are "" where there is none."""

    chunk: Chunk
    texts: pl.Series
    labels: pl.Series  # as typed, less the spaces around them

    def parts(self, length: int) -> Iterator["Batch"]:
        for start in range(0, len(self.texts), length):
            rows = slice(start, start + length)
            chunk = Chunk(self.chunk.numbers[rows], [column[rows] for column in self.chunk.columns])
            yield Batch(chunk, self.texts[rows], self.labels[rows])


class Documents:
    """A table's text columns, joined, and its label column, if it is to have one."""

    def __init__(self, table: Table, text: Sequence[str], label: str | None) -> None:
        if isinstance(table, FolderTable):
            text, label = ["text"], label and "label"
        self.table = table
        self._texts = list(dict.fromkeys(table.position(name, "--text") for name in text))
        self._label = None if label is None else table.position(label, "--label")
        self.label_name = None if self._label is None else table.header[self._label].strip()
        if self._label in self._texts:
            raise InputError(
                f"{table.name}: column {self.label_name!r} cannot be both text and label; "
                "change --text or --label"
            )

    def batches(self) -> Iterator[Batch]:
        for chunk in self.table.chunks():
            parts = {str(i): self._cells(chunk, i).replace("", None) for i in self._texts}
            joined = pl.concat_str(pl.all(), separator="\n", ignore_nulls=True)
            texts = pl.DataFrame(parts).select(joined).to_series().fill_null("").rename("text")
            too_long = (texts.str.len_bytes() > MAX_DOCUMENT_BYTES).arg_true()
            if len(too_long):
                raise InputError(
                    f"{self.table.name}: the text in row {chunk.numbers[too_long[0]]} is over the "
                    f"limit of {MAX_DOCUMENT_BYTES:,} bytes; shorten it"
                )
            labels = pl.repeat("", len(texts), eager=True)
            if self._label is not None:
                labels = self._cells(chunk, self._label).str.replace_all(_EDGES, "")
                if (labels == self.label_name).any():  # files joined end to end repeat the header
                    names = "\n".join(self.table.header[i] for i in self._texts)
                    is_header = (labels == self.label_name) & (texts == names)
                    texts, labels = texts.set(is_header, ""), labels.set(is_header, "")
            yield Batch(chunk, texts, labels)

    def label_values(self, batch: Batch) -> Sequence[Any]:
        """The given labels as the file has them, which may be as numbers."""
        if self._label is None:
            return []
        cells = values(batch.chunk.columns[self._label])
        return [cells[row] for row in (batch.labels != "").arg_true()]

    def _cells(self, chunk: Chunk, position: int) -> pl.Series:
        column = chunk.columns[position]
        if isinstance(column, pl.Series):
            return column_text(column)
        for number, value in zip(chunk.numbers, column, strict=True):
            if isinstance(value, Uncalculated):
                raise InputError(
                    f"{self.table.name}: the formula in row {number}, column "
                    f"{self.table.header[position]!r} has no saved result; "
                    "open the workbook in a spreadsheet program and save it"
                )
        # JSON's 1.0 is the number 1, which pandas writes so when its column has gaps.
        return column_text([float(v) if isinstance(v, Decimal) else v for v in column])


_EDGES = r"^[\s\x00\u200b\ufeff]+|[\s\x00\u200b\ufeff]+$"


class Classes:
    """A table's classes. Labels that differ in case, spacing or a final full stop are one."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._spellings: dict[str, Counter[str]] = {}
        self._types: set[type] = set()

    def add(self, batch: Batch) -> None:
        for label, count in Counter(batch.labels.filter(batch.labels != "")).items():
            self._spellings.setdefault(fold(label).rstrip(".") or label, Counter())[label] += count
        self._types.update(map(_label_type, self._documents.label_values(batch)))
        if len(self._spellings) > MAX_CLASSES:
            raise InputError(
                f"{self._documents.table.name}: column {self._documents.label_name!r} has more "
                f"than {MAX_CLASSES:,} different labels, which is the limit; "
                "name the right column with --label"
            )

    def names(self) -> dict[str, str]:
        """From each spelling to its class's most common one."""
        return {
            spelling: counts.most_common(1)[0][0]
            for counts in self._spellings.values()
            for spelling in counts
        }

    def merged(self) -> list[list[str]]:
        """The spellings of each class that has several, the most common first."""
        groups = (counts.most_common() for counts in self._spellings.values())
        return [[spelling for spelling, _ in group] for group in groups if len(group) > 1]

    def are_integers(self) -> bool:
        """Whether no label is stored as anything but a whole number."""
        return self._types <= {int}


def _label_type(value: Any) -> type:
    is_number = isinstance(value, int | float | Decimal) and not is_missing(value)
    whole = is_number and abs(value) < 1e15 and cell_text(float(value)).lstrip("-").isdecimal()
    return int if whole and not isinstance(value, bool) else str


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
        documents = Documents(table, columns, label)
        classes = Classes(documents)
        for batch in documents.batches():
            classes.add(batch)
            frames.append(pl.DataFrame({"text": batch.texts, "label": batch.labels}))
    return pl.concat(frames).with_columns(pl.col("label").replace(classes.names()))
