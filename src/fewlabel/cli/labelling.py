"""The commands label, train and predict."""

import re
import sys
from dataclasses import replace
from itertools import chain
from pathlib import Path

from fewlabel.cli.answers import Labeller
from fewlabel.cli.columns import EarlierColumns
from fewlabel.cli.console import counted, note
from fewlabel.cli.options import Answering, Fitting, Reading
from fewlabel.cli.review import Review
from fewlabel.cli.survey import describe_reading, open_reading, survey_table, watched
from fewlabel.cli.targets import check_target, printing, writing
from fewlabel.errors import InputError
from fewlabel.files.delimited_writer import plain_csv
from fewlabel.files.documents import Documents
from fewlabel.files.formats import (
    TABLE_SUFFIXES,
    check_table_name,
    first_row_number,
    keeps_layout,
    write_table,
)
from fewlabel.files.table import Output, quoted
from fewlabel.transfer.model_file import load_model, save_model

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def run_label(
    reading: Reading, fitting: Fitting, target: Path | None, answering: Answering, n_review: int
) -> None:
    target = _checked(target, reading.path, Path(fitting.g))
    with open_reading(reading) as table:
        survey = survey_table(table, reading)
        model = survey.fit(fitting)
        review = Review(model, survey.texts, survey.pile, n_review) if n_review else None
        labeller = Labeller(model, survey.documents, survey.earlier, answering, review)
        output = labeller.output(keeps_layout(table, target))
        _write(output, target, reading.path)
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
    with writing(target, reading.path):
        save_model(model, target)
    survey.describe()
    note(f"Wrote {target}.")


def run_predict(
    model_path: Path,
    reading: Reading,
    target: Path | None,
    answering: Answering,
    ignore_labels: bool,
) -> None:
    target = _checked(target, reading.path, model_path)
    model = load_model(model_path)
    # Without --text: the columns that the model learned from, or else the default one.
    choices = [reading.text] if reading.text else [model.text_columns or ["text"], ["text"]]
    with open_reading(replace(reading, text=list(chain(*choices)))) as table:
        text = next((names for names in choices if all(map(table.has, names))), choices[0])
        has_labels = reading.label is not None or table.has(reading.label_column)
        label = reading.label_column if has_labels and not ignore_labels else None
        documents = Documents(table, text, label)
        earlier = EarlierColumns(documents)
        # A whole pass first, so that a fault in the last row does not leave half an output.
        for batch in watched(documents.first_pass(), "Reading"):
            earlier.watch(batch)
        labeller = Labeller(model, documents, earlier, answering)
        output = labeller.output(keeps_layout(table, target))
        _write(output, target, reading.path, model_path)
    columns = quoted(documents.text_names)
    note(f"{table.name}: {counted(documents.n_rows, 'row')}, with texts in {columns}.")
    describe_reading(documents)
    labeller.describe()
    if documents.classes.names():
        note("To predict the labelled rows too, add --ignore-labels.")
    _describe_output(output, target)


def _checked(target: Path | None, table: Path, other_input: Path) -> Path | None:
    if target is None or str(target) == "-":
        return None
    check_target(target, table, other_input)
    check_table_name(target, table)
    return target


def _write(output: Output, target: Path | None, *inputs: Path) -> None:
    if target is None:
        with printing(output.table.source.path):
            for block in plain_csv(output):
                # A cell's escape codes would steer a terminal.
                shown = _CONTROLS.sub(" ", block) if sys.stdout.isatty() else block
                sys.stdout.buffer.write(shown.encode())
    else:
        with writing(target, *inputs):
            write_table(output, target)


def _describe_output(output: Output, target: Path | None) -> None:
    table = output.table
    if output.disarmed:
        note(f"Put ' before {counted(output.disarmed, 'cell')} that would have become a formula.")
    if table.title_rows and not keeps_layout(table, target):
        note(f"The output leaves out {counted(table.title_rows, 'row')} above the header.")
    if target is not None:
        note(f"Wrote {target}.")
