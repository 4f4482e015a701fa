"""The commands label, train and predict."""

from dataclasses import replace
from itertools import chain
from pathlib import Path

from fewlabel.cli.answers import Labeller
from fewlabel.cli.columns import REVIEW, EarlierColumns
from fewlabel.cli.console import counted, note
from fewlabel.cli.options import Answering, Fitting, Reading
from fewlabel.cli.remarks import describe_reading
from fewlabel.cli.review import Review
from fewlabel.cli.survey import open_reading, survey_table, watched
from fewlabel.cli.targets import check_target, write_output, writing
from fewlabel.errors import InputError
from fewlabel.files.documents import Documents
from fewlabel.files.formats import (
    TABLE_SUFFIXES,
    check_table_name,
    first_row_number,
    keeps_layout,
)
from fewlabel.files.table import Output, Table, quoted
from fewlabel.transfer.model_file import load_model, save_model


def run_label(
    reading: Reading,
    fitting: Fitting,
    target: Path | None,
    answering: Answering,
    n_review: int,
    find: str | None,
) -> None:
    target = _checked(target, reading.path, *fitting.files)
    with open_reading(reading) as table:
        survey = survey_table(table, reading, fitting)
        documents, model = survey.documents, survey.fit()
        review = Review(model, survey, n_review, find) if n_review or find is not None else None
        lacks_column = not documents.label_names  # in which to type the next round's labels
        labeller = Labeller(model, documents, survey.earlier, answering, review, lacks_column)
        output = labeller.output(keeps_layout(table, target))
        write_output(output, target, reading.path, *fitting.sources)
    survey.describe()
    labeller.describe()
    _describe_output(output, target)
    if review:
        review.describe(first_row_number(table, target), labeller.column_name(REVIEW))


def run_train(reading: Reading, fitting: Fitting, target: Path) -> None:
    check_target(target, reading.path, *fitting.files)
    if target.suffix.lower() in TABLE_SUFFIXES or str(target) == "-":
        raise InputError(f"{target}: train writes a model, not a table; use a name like my.model")
    with open_reading(reading) as table:
        survey = survey_table(table, reading, fitting)
    model = survey.fit()
    with writing(target, reading.path, *fitting.sources):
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
    if not model.several and (reading.multi_label or len(set(reading.label_columns)) > 1):
        raise InputError(f"{model_path}: this model gives one label a text; train it for several")
    classes = [str(name) for name in model.classes.tolist()]
    class_columns = classes if model.form == "matrix" else []
    # Without --text: the columns that the model learned from, or else the default one.
    choices = [reading.text] if reading.text else [model.text_columns or ["text"], ["text"]]
    wanted = replace(
        reading, text=[*chain(*choices)], label=reading.label or ["label", *class_columns]
    )
    with open_reading(wanted) as table:
        text = next((names for names in choices if all(map(table.has, names))), choices[0])
        labels = [] if ignore_labels else reading.label or _label_columns(table, class_columns)
        documents = Documents(table, text, labels, model.several)
        earlier = EarlierColumns(documents)
        # A whole pass first, so that a fault in the last row does not leave half an output.
        for batch in watched(documents.first_pass(), "Reading"):
            earlier.watch(batch)
        documents.classes.settle(classes)
        labeller = Labeller(model, documents, earlier, answering)
        output = labeller.output(keeps_layout(table, target))
        write_output(output, target, reading.path, model_path)
    columns = quoted(documents.text_names)
    note(f"{table.name}: {counted(documents.n_rows, 'row')}, with texts in {columns}.")
    describe_reading(documents, classes)
    labeller.describe()
    if documents.classes.labels():
        note("To predict the labelled rows too, add --ignore-labels.")
    _describe_output(output, target)


def _label_columns(table: Table, class_columns: list[str]) -> list[str]:
    found = list(filter(table.has, class_columns))
    return found if len(found) > 1 else ["label"] * table.has("label")


def _checked(target: Path | None, table: Path, *other_inputs: Path) -> Path | None:
    if target is None or str(target) == "-":
        return None
    check_target(target, table, *other_inputs)
    check_table_name(target, table)
    return target


def _describe_output(output: Output, target: Path | None) -> None:
    table = output.table
    if output.disarmed:
        note(f"Put ' before {counted(output.disarmed, 'cell')} that would have become a formula.")
    if table.title_rows and not keeps_layout(table, target):
        note(f"The output leaves out {counted(table.title_rows, 'row')} above the header.")
    if target is not None:
        note(f"Wrote {target}.")
