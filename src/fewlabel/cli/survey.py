"""The first pass over a table: its classes, its examples and a sample of its other texts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import islice
from typing import Any

import polars as pl

from fewlabel.cli.columns import EarlierColumns
from fewlabel.cli.console import counted, note, progress, status
from fewlabel.cli.options import Fitting, Reading
from fewlabel.errors import InputError
from fewlabel.files.documents import Batch, Documents
from fewlabel.files.folder import FolderTable
from fewlabel.files.formats import open_table
from fewlabel.files.table import Table, quoted
from fewlabel.text.columns import as_texts, is_blank
from fewlabel.transfer.fitting import fit_model
from fewlabel.transfer.model import Model
from fewlabel.transfer.pile import sample_pile

_MOST_NOTES = 10


@dataclass(frozen=True)
class Survey:
    """What there is to learn from. The examples are the rows with both a label and a text."""

    documents: Documents
    earlier: EarlierColumns
    rows: list[int]
    texts: pl.Series
    labels: list[Any]
    pile: pl.Series

    def fit(self, fitting: Fitting) -> Model:
        with status(f"Learning from {counted(len(self.texts) + len(self.pile), 'text')}"):
            return fit_model(
                self.texts,
                self.labels,
                self.pile,
                fitting.g,
                fitting.encoder,
                text_columns=self.documents.text_names,
            )

    def describe(self) -> None:
        documents, sizes = self.documents, Counter(self.labels)
        note(
            f"{documents.table.name}: {counted(documents.n_rows, 'row')}, of which "
            f"{len(self.labels):,} are examples of {counted(len(sizes), 'class')}."
        )
        describe_reading(documents)
        known = set(map(str, sizes))
        if textless := sorted(set(documents.classes.names().values()) - known):
            note(f"No row of {quoted(textless)} has a text to learn from.")


def describe_reading(documents: Documents) -> None:
    """Say which cells were not taken at their word, and which to look at."""
    table, classes = documents.table, documents.classes
    if table.source.encoding is None and not (table.encoding or "utf").startswith(("utf", "ascii")):
        note(f"Read as {table.encoding}. If letters look wrong, name the encoding with --encoding.")
    if skipped := documents.skipped:
        rows = ", ".join(map(str, skipped[:_MOST_NOTES])) + ", ..." * (len(skipped) > _MOST_NOTES)
        note(f"Passed over {counted(len(skipped), 'row')} of headers or totals: {rows}.")
    if blanks := classes.no_values:
        note(f"Read {quoted(list(blanks))} as no label, in {counted(blanks.total(), 'row')}.")
    if codes := classes.maybe_no_values():
        note(f"Kept {quoted(codes)} among the classes. Empty such cells if they mean none.")
    for spellings in classes.merged()[:_MOST_NOTES]:
        note(f"Read {quoted(spellings)} as one class, {spellings[0]!r}.")
    for row, rare, common in islice(classes.likely_typos(), _MOST_NOTES):
        note(f"Row {row} has the rare label {rare!r}, kept as a class. Is it {common!r}?")


def open_reading(reading: Reading) -> AbstractContextManager[Table]:
    wanted = [*reading.text, reading.label_column]
    return open_table(reading.path, wanted, reading.sheet, reading.encoding)


def watched(batches: Iterable[Batch], doing: str, total: int | None = None) -> Iterator[Batch]:
    return progress(batches, doing, total, size=lambda batch: len(batch.texts))


def survey_table(table: Table, reading: Reading) -> Survey:
    documents = Documents(table, reading.text, reading.label_column)
    earlier, pile = EarlierColumns(documents), as_texts([])
    rows: list[int] = []
    spellings: list[str] = []
    texts = [pile]
    for batch in watched(documents.first_pass(), "Reading"):
        earlier.watch(batch)
        given = (batch.labels != "").to_numpy()
        examples = (given & ~is_blank(batch.texts)).nonzero()[0]
        rows += [batch.chunk.numbers[row] for row in examples]
        spellings += batch.labels.gather(examples).to_list()
        texts.append(_copied(batch.texts.gather(examples)))
        pile = _copied(sample_pile(pl.concat([pile, batch.texts.filter(~given)])))
    names = documents.classes.names()
    labels = [names[spelling] for spelling in spellings]
    _check_classes(documents, set(labels), any_label=bool(names))
    typed = list(map(int, labels)) if documents.classes.are_integers() else labels
    return Survey(documents, earlier, rows, pl.concat(texts), list(typed), pile)


def _copied(texts: pl.Series) -> pl.Series:
    """A selection of strings shares its chunk's memory, and would keep the whole file there."""
    return as_texts(texts.to_list())


def _check_classes(documents: Documents, found: set[str], any_label: bool) -> None:
    name, column = documents.table.name, f"column {documents.label_name!r}"
    if len(found) > 1:
        return
    if isinstance(documents.table, FolderTable):
        raise InputError(
            f"{name}: found {counted(len(found), 'class')}; give it at least two subfolders, "
            "each with the text files of one class"
        )
    if not documents.n_rows:
        raise InputError(f"{name}: there are no rows below the header; add texts and some labels")
    if found:
        raise InputError(
            f"{name}: the rows with a text have only one class in {column}, {found.pop()!r}; "
            "label some rows of another class"
        )
    if any_label:
        raise InputError(f"{name}: no labelled row has a text; name the texts' column with --text")
    raise InputError(
        f"{name}: no labelled rows in {column}; label a few rows of each class, "
        "or name another column with --label"
    )
