"""Commands and options. Each command imports its work on use, so that help comes at once."""

import gc
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from fewlabel.cli.console import note
from fewlabel.cli.options import Answering, Encoding, Fitting, Reading, Sheet, with_groups
from fewlabel.errors import InputError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

TableOutput = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help=".csv, .tsv, .xlsx, .json, .jsonl or .parquet. Without it, CSV on standard output.",
    ),
]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"fewlabel {version('fewlabel')}")
        raise typer.Exit


@app.callback()
def fewlabel(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Label a table of texts from a few examples.

    \b
    Examples:
      fewlabel label tickets.xlsx -o labelled.xlsx
      fewlabel evaluate tickets.xlsx --report report.html
      fewlabel count survey.xlsx --codebook codes.xlsx --chart counts.png
      fewlabel label --help
    """


@app.command()
@with_groups
def label(
    *,
    output: TableOutput = None,
    reading: Reading,
    answering: Answering,
    review: Annotated[
        int, Option(min=0, metavar="N", help="Mark and list the N rows most worth labelling next.")
    ] = 0,
    find: Annotated[
        str | None, Option(metavar="LABEL", help="Review the likeliest rows of this class.")
    ] = None,
    fitting: Fitting,
) -> None:
    """Fill in the blank labels.

    Learns from the labelled rows, and from the texts of the blank ones. Keeps every row and
    column, and adds predicted_label, confidence and evidence. To improve the result, type more
    labels in the output's label column and run this on that file.

    \b
    Examples:
      fewlabel label tickets.csv -o labelled.csv
      fewlabel label mail.xlsx --text subject --text body --label team -o labelled.xlsx
      fewlabel label survey.csv --codebook codes.csv --multi-label -o coded.csv
      fewlabel label labelled.csv --review 10 --target-precision 0.95 -o round2.csv
    """
    from fewlabel.cli.labelling import run_label

    run_label(reading, fitting, output, answering, review, find)


@app.command()
@with_groups
def train(
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The file to write.")],
    reading: Reading,
    fitting: Fitting,
) -> None:
    """Learn from a table and save the model.

    \b
    Examples:
      fewlabel train tickets.csv -o tickets.model
      fewlabel train folder-with-a-subfolder-for-each-class -o letters.model
    """
    from fewlabel.cli.labelling import run_train

    run_train(reading, fitting, output)


@app.command()
@with_groups
def predict(
    *,
    model: Annotated[Path, Argument(metavar="MODEL", help="A file from fewlabel train.")],
    output: TableOutput = None,
    reading: Reading,
    ignore_labels: Annotated[
        bool, Option("--ignore-labels", help="Predict the rows that have a label too.")
    ] = False,
    answering: Answering,
) -> None:
    """Label a table with a saved model.

    It reads the columns that the model learned from, if the table has them. The table needs no
    labels. If it has some, a labelled row keeps its label.

    \b
    Examples:
      fewlabel predict tickets.model today.csv -o labelled.csv
      cat today.jsonl | fewlabel predict tickets.model - --text body
    """
    from fewlabel.cli.labelling import run_predict

    run_predict(model, reading, output, answering, ignore_labels)


@app.command()
@with_groups
def count(
    *,
    by: Annotated[
        str | None, Option(metavar="COLUMN", help="Count for each value of this column.")
    ] = None,
    random: Annotated[
        bool, Option("--random", help="The labelled rows are a random sample of the table.")
    ] = False,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Write the counts as a table; - for CSV."),
    ] = None,
    chart: Annotated[
        Path | None, Option(metavar="FILE", help="Draw a bar chart: .png, .pdf or .svg.")
    ] = None,
    reading: Reading,
    fitting: Fitting,
) -> None:
    """Count the rows of each class, with 95% intervals.

    Given labels count as they are. The blank rows are estimated, allowing for the classifier's
    errors. With --random the intervals hold however good or bad the classifier is.

    \b
    Examples:
      fewlabel count tickets.csv --chart counts.png
      fewlabel count survey.xlsx --codebook codes.xlsx --multi-label --by region -o counts.xlsx
    """
    from fewlabel.cli.counting import run_count

    run_count(reading, fitting, by, random, output, chart)


@app.command()
@with_groups
def evaluate(
    *,
    report: Annotated[
        Path | None,
        Option(metavar="FILE.html", help="Also write a page with charts and each class's words."),
    ] = None,
    reading: Reading,
    fitting: Fitting,
) -> None:
    """Estimate how accurate the labels will be.

    Hides each given label in turn and tries to predict it. Also shows which classes get confused
    and which given labels look wrong. With several labels a text it gives F1.

    \b
    Examples:
      fewlabel evaluate tickets.csv
      fewlabel evaluate tickets.xlsx --report report.html
    """
    from fewlabel.cli.evaluation.command import run_evaluate

    run_evaluate(reading, fitting, report)


@app.command()
def compare(
    scores: Annotated[Path, Argument(metavar="SCORES", help="A table of scores, wide or long.")],
    diagram: Annotated[
        Path | None,
        Option("--diagram", "-o", metavar="FILE", help="Write the diagram: .pdf, .png or .svg."),
    ] = None,
    latex: Annotated[
        Path | None, Option(metavar="FILE", help="Write a LaTeX table, or print it with -.")
    ] = None,
    lower_is_better: Annotated[
        bool, Option("--lower-is-better", help="For errors, losses and times.")
    ] = False,
    alpha: Annotated[float, Option(metavar="P", help="The significance level.")] = 0.05,
    dataset: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="The data sets' names; may be repeated.")
    ] = None,
    method: Annotated[str | None, Option(metavar="COLUMN", help="The methods' names.")] = None,
    score: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="The scores. Repeat it to pick a wide table's columns."),
    ] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Rank methods over data sets, with Friedman's test.

    A wide table has a row for each data set and a column for each method. A long one has a row
    for each score. Columns need naming only where the table leaves their roles open.

    \b
    Examples:
      fewlabel compare scores.csv --diagram ranks.pdf --latex ranks.tex
      fewlabel compare runs.csv --dataset task --method model --score rmse --lower-is-better
    """
    from fewlabel.cli.comparing import run_compare
    from fewlabel.files.scores import Roles

    reading = Reading(scores, sheet=sheet, encoding=encoding)
    roles = Roles(dataset or [], method, score or [])
    run_compare(reading, roles, lower_is_better, alpha, diagram, latex)


def main() -> None:
    """Run a command. Bad input and failed writes end it with one line."""
    # As an exception, so that a half-written file is cleared away.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    gc.set_threshold(200_000)  # a table's rows are many objects, and in no cycles
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app(prog_name="fewlabel")
    except (InputError, OSError) as error:
        note(f"fewlabel: error: {error}")
        sys.exit(1)
