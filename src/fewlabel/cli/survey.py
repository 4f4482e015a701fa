"""The first pass over a table: its classes, its examples and a sample of its other texts."""

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import polars as pl

from fewlabel.cli.columns import EarlierColumns
from fewlabel.cli.console import counted, note, progress, status
from fewlabel.cli.options import Fitting, Reading
from fewlabel.cli.remarks import describe_codes, describe_reading
from fewlabel.errors import InputError
from fewlabel.files.codebook import Codebook, Codes
from fewlabel.files.documents import Batch, Documents
from fewlabel.files.folder import FolderTable
from fewlabel.files.formats import open_table
from fewlabel.files.groups import Groups
from fewlabel.files.labels import SeveralLabelsError, class_key
from fewlabel.files.several import NONE, means_none
from fewlabel.files.table import Table, quoted
from fewlabel.text.columns import is_blank
from fewlabel.transfer.fitting import fit_model
from fewlabel.transfer.model import Model
from fewlabel.transfer.pile import sample_pile

_GIVEN = pl.Schema({"row": pl.Int64, "text": pl.String, "cell": pl.String, "group": pl.String})


@dataclass(frozen=True)
class Survey:
    """What there is to learn from. The examples are the rows with both a label and a text."""

    documents: Documents
    earlier: EarlierColumns
    given: pl.DataFrame  # every labelled row: its number, text, label cell and group
    pile: pl.Series
    fitting: Fitting
    codes: Codes | None

    @property
    def several(self) -> bool:
        return self.documents.classes.several

    @cached_property
    def examples(self) -> pl.DataFrame:
        return self.given.filter(~is_blank(self.given["text"]))

    @property
    def texts(self) -> pl.Series:
        return self.examples["text"]

    @cached_property
    def labels(self) -> list[Any]:
        return self.labels_of(self.examples)

    @cached_property
    def classes(self) -> list[Any]:
        """All that a model will know: those with examples, columns or entries in the code book."""
        taught = set(chain(*self.labels) if self.several else self.labels)
        if columns := self.documents.class_columns:
            return list(dict.fromkeys([*columns, *self._described]))
        return sorted(taught.union(self._described))

    def labels_of(self, rows: pl.DataFrame) -> list[Any]:
        """For each of the given rows its class, or with several labels a list."""
        lists = self.documents.classes.labels()
        typed = {cell: list(map(self._typed, names)) for cell, names in lists.items()}
        return [typed[cell] if self.several else typed[cell][0] for cell in rows["cell"]]

    def fit(self) -> Model:
        with status(f"Learning from {counted(len(self.texts) + len(self.pile), 'text')}"):
            return self.fit_to(self.texts, self.labels, self.pile)

    def fit_to(self, texts: pl.Series, labels: Any, pile: pl.Series | None) -> Model:
        """A model as the options ask, from any of the examples."""
        if self.documents.class_columns:
            lists = list(map(set, labels))
            ticks = {name: [name in each for each in lists] for name in self.classes}
            labels = pl.DataFrame(ticks, dict.fromkeys(ticks, pl.Boolean))
        elif self.several:  # as sets, since lists of the labels 0 and 1 would pass for a matrix
            labels = list(map(set, labels)) or np.zeros((0, len(self._described)), bool)
        model = fit_model(
            texts,
            labels,
            pile,
            self.fitting.g,
            self.fitting.encoder,
            text_columns=self.documents.text_names,
            codebook=self._described or None,
            use_names=not self.fitting.no_names,
            distil=self.fitting.distil,
        )
        is_listed = self.several and not self.documents.class_columns
        return replace(model, form="lists") if is_listed else model

    def describe(self) -> None:
        documents, known = self.documents, set(map(str, self.classes))
        note(
            f"{documents.table.name}: {counted(documents.n_rows, 'row')}, of which "
            f"{len(self.labels):,} are examples of {counted(len(known), 'class')}"
            f"{', with several labels a text' * self.several}."
        )
        if self.codes:
            describe_codes(self.codes, documents)
        describe_reading(documents, [*map(str, self._described), *documents.class_columns])
        if self.several and (n_none := self.labels.count([])):
            note(
                f"Read {counted(n_none, 'row')} as having none of the labels. "
                "A row that is yet to be labelled has empty cells, or null."
            )
        if self.fitting.distil and not len(self.pile):
            note("The encoder teaches on rows without a label, and the table has none.")
        if textless := sorted(set(documents.classes.names().values()) - known):
            note(f"No row of {quoted(textless)} has a text to learn from.")

    @cached_property
    def _described(self) -> dict[Any, str | None]:
        described = self.codes.described if self.codes else {}
        return {self._typed(label): text for label, text in described.items()}

    @cached_property
    def _typed(self) -> type:
        """Labels that are stored as numbers stay numbers, if the code book's are numbers too."""
        listed = [*(self.codes.described if self.codes else []), *self.documents.class_columns]
        are_numbers = all(re.fullmatch(r"0|-?[1-9][0-9]{0,14}", label) for label in listed)
        is_stored = self.documents.classes.are_integers() and not self.documents.class_columns
        return int if are_numbers and is_stored else str


def open_reading(reading: Reading) -> AbstractContextManager[Table]:
    wanted = [*reading.text_columns, *reading.label_columns]
    return open_table(reading.path, wanted, reading.sheet, reading.encoding)


def watched(batches: Iterable[Batch], doing: str, total: int | None = None) -> Iterator[Batch]:
    return progress(batches, doing, total, size=lambda batch: len(batch.texts))


def survey_table(
    table: Table, reading: Reading, fitting: Fitting, groups: Groups | None = None
) -> Survey:
    codebook = fitting.codebook and Codebook(fitting.codebook, reading.label_columns[0])
    if codebook and codebook.has_header(table.header):
        raise InputError(
            f"{codebook.name}: this has the columns of the table itself; give --codebook a table "
            "with 'label' and 'description'"
        )
    has_labels = reading.label or not codebook or table.has("label")
    columns = reading.text_columns, reading.label_columns if has_labels else []
    groups = Groups(table, None) if groups is None else groups
    try:
        documents = Documents(table, *columns, reading.multi_label)
        found = _first_pass(documents, groups, fitting.distil)
    except SeveralLabelsError:  # again, as an empty list has now another meaning
        documents = Documents(table, *columns, several=True)
        found = _first_pass(documents, groups, fitting.distil)
    survey = Survey(documents, *found, fitting, _matched(codebook, documents) if codebook else None)
    _check_classes(survey)
    return survey


def _first_pass(
    documents: Documents, groups: Groups, distil: bool
) -> tuple[EarlierColumns, pl.DataFrame, pl.Series]:
    pile: list[str] = []
    earlier, given = EarlierColumns(documents), [_GIVEN.to_frame()]
    for batch in watched(documents.first_pass(), "Reading"):
        earlier.watch(batch)
        cells = [pl.Series(batch.chunk.numbers), batch.texts, batch.labels, groups.read(batch)]
        labelled = pl.DataFrame(cells, _GIVEN).filter(batch.labels != "")
        # Copied, as a selection of strings would keep the whole of its chunk in memory.
        given.append(pl.DataFrame(labelled.to_dict(as_series=False), _GIVEN))
        pile = sample_pile(pile + batch.texts.filter(batch.labels == "").to_list(), distil)
    return earlier, pl.concat(given), pl.Series("text", pile, pl.String)


def _matched(codebook: Codebook, documents: Documents) -> Codes:
    """The code book's spelling of a label wins, but a class's own column keeps its name."""
    classes, columns = documents.classes, {class_key(c): c for c in documents.class_columns}
    codes = codebook.codes([*classes.names(), *documents.class_columns])
    described = {
        columns.get(class_key(label), label): text
        for label, text in codes.described.items()
        if not (classes.several and means_none(label)) or class_key(label) in columns
    }
    classes.settle([*described, *documents.class_columns])
    return codes._replace(described=described)


def _check_classes(survey: Survey) -> None:
    documents, found = survey.documents, list(map(str, survey.classes))
    name, column = documents.table.name, f"column {quoted(documents.label_names)}"
    if len(found) > 1 and (survey.codes or len(survey.examples)):
        return
    if survey.codes:
        raise InputError(
            f"{survey.codes.name}: with the table's labels this makes "
            f"{counted(len(found), 'class')}; list at least two, such as one and 'other'"
        )
    if isinstance(documents.table, FolderTable):
        raise InputError(
            f"{name}: found {counted(len(found), 'class')}; give it at least two subfolders, "
            "each with the text files of one class"
        )
    if not documents.n_rows:
        raise InputError(f"{name}: there are no rows below the header; add texts and some labels")
    if len(survey.examples):
        raise InputError(
            f"{name}: the rows with a text have only one class in {column}, "
            f"{quoted(found or [NONE])}; label some rows of another class"
        )
    if len(survey.given):
        raise InputError(f"{name}: no labelled row has a text; name the texts' column with --text")
    raise InputError(
        f"{name}: no labelled rows in {column}; label a few rows of each class, "
        "name another column with --label, or give a --codebook"
    )
