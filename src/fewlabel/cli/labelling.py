"""The commands label, train and predict."""

import sys
from pathlib import Path

from fewlabel.cli.answers import Labeller
from fewlabel.cli.console import counted, note
from fewlabel.cli.options import Fitting, Reading
from fewlabel.cli.review import Review
from fewlabel.cli.survey import open_reading, survey_table, watched
from fewlabel.cli.targets import check_target, printing, writing
from fewlabel.errors import InputError
from fewlabel.files.delimited import write_stream
from fewlabel.files.documents import Classes, Documents
from fewlabel.files.formats import (
    TABLE_SUFFIXES,
    check_table_name,
    first_row_number,
    keeps_layout,
    write_table,
)
from fewlabel.files.table import Output
from fewlabel.transfer.model_file import load_model, save_model


def run_label(
    reading: Reading, fitting: Fitting, target: Path | None, min_confidence: float, n_review: int
) -> None:
    target = _checked(target, reading.path, Path(fitting.g))
    with open_reading(reading) as table:
        survey = survey_table(table, reading)
        model = survey.fit(fitting)
        review = Review(model, survey.pile, n_review) if n_review else None
        labeller = Labeller(model, survey.documents, survey.classes, min_confidence, review)
        output = labeller.output(survey.n_rows)
        _write(output, target)
    survey.describe()
    labeller.describe()
    _describe_output(output, target)
    if review:
        review.describe(first_row_number(table, target))


def run_train(reading: Reading, fitting: Fitting, target: Path) -> None:
    check_target(target, reading.path)
    if target.suffix.lower() in TABLE_SUFFIXES or str(target) == "-":
        raise InputError(f"{target}: train writes a model, not a table; use a name like my.model")
    with open_reading(reading) as table:
        survey = survey_table(table, reading)
    model = survey.fit(fitting)
    with writing(target):
        save_model(model, target)
    survey.describe()
    note(f"Wrote {target}.")


def run_predict(
    model_path: Path,
    reading: Reading,
    target: Path | None,
    min_confidence: float,
    ignore_labels: bool,
) -> None:
    target = _checked(target, reading.path, model_path)
    model = load_model(model_path)
    with open_reading(reading) as table:
        has_labels = reading.label is not None or table.has(reading.label_column)
        label = reading.label_column if has_labels and not ignore_labels else None
        documents = Documents(table, reading.text, label)
        # A whole pass first, so that a fault in the last row does not leave half an output.
        classes, n_rows = Classes(documents), 0
        for batch in watched(documents.batches(), "Reading"):
            classes.add(batch)
            n_rows += len(batch.texts)
        labeller = Labeller(model, documents, classes, min_confidence)
        output = labeller.output(n_rows)
        _write(output, target)
    note(f"{table.name}: {counted(n_rows, 'row')}.")
    labeller.describe()
    if classes.names():
        note("To predict the labelled rows too, add --ignore-labels.")
    _describe_output(output, target)


def _checked(target: Path | None, table: Path, other_input: Path) -> Path | None:
    if target is None or str(target) == "-":
        return None
    check_target(target, table, other_input)
    check_table_name(target, table)
    return target


def _write(output: Output, target: Path | None) -> None:
    if target is None:
        with printing(output.table.source.path):
            write_stream(output, sys.stdout.buffer)
    else:
        with writing(target):
            write_table(output, target)


def _describe_output(output: Output, target: Path | None) -> None:
    table = output.table
    if table.encoding == "cp1252" and table.source.encoding is None:
        note("Read as Windows-1252. If accents look wrong, name the encoding with --encoding.")
    if output.disarmed:
        note(f"Put ' before {counted(output.disarmed, 'cell')} that would have become a formula.")
    if table.title_rows and not keeps_layout(table, target):
        note(f"The output leaves out {counted(table.title_rows, 'row')} above the header.")
    if target is not None:
        note(f"Wrote {target}.")
