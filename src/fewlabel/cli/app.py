"""Commands and options. Each command imports its work on use, so that help comes at once."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from fewlabel.cli.console import note
from fewlabel.cli.options import Answering, Fitting, Reading
from fewlabel.errors import InputError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

TablePath = Annotated[
    Path,
    Argument(
        metavar="TABLE",
        help="CSV, TSV, XLSX, JSON (Lines) or Parquet; a folder a class; or - for standard input.",
    ),
]
TableOutput = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help=".csv, .tsv, .xlsx, .json, .jsonl or .parquet. Without it, CSV on standard output.",
    ),
]
Text = Annotated[
    list[str] | None,
    Option(metavar="COLUMN", help="The texts; repeat it to join columns.  [default: text]"),
]
Label = Annotated[str | None, Option(metavar="COLUMN", help="The labels.  [default: label]")]
Sheet = Annotated[
    str | None,
    Option(metavar="NAME", help="The worksheet.  [default: the first with the columns]"),
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="A text file's encoding, as in cp1251.  [default: detected]"),
]
G = Annotated[
    str,
    Option(
        "--g",
        metavar="NAME",
        help="The parameter function: default, do-ng, naive-bayes, tfidf or a file.",
    ),
]
Encoder = Annotated[
    str | None,
    Option(metavar="MODEL", help="english, multilingual, or a model; needs fewlabel[onnx]."),
]
MinConfidence = Annotated[
    float, Option(min=0, max=1, metavar="P", help="Leave rows below this confidence blank.")
]
TargetPrecision = Annotated[
    float | None,
    Option(min=0, max=1, metavar="P", help="Answer as many rows as can be right this often."),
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
      fewlabel label --help
    """


@app.command()
def label(
    table: TablePath,
    output: TableOutput = None,
    text: Text = None,
    label: Label = None,
    min_confidence: MinConfidence = 0,
    target_precision: TargetPrecision = None,
    review: Annotated[
        int, Option(min=0, metavar="N", help="List the N rows most worth labelling next.")
    ] = 0,
    sheet: Sheet = None,
    encoding: Encoding = None,
    g: G = "default",
    encoder: Encoder = None,
) -> None:
    """Fill in the blank labels.

    Learns from the labelled rows, and from the texts of the blank ones. Keeps every row and
    column, and adds predicted_label, confidence and evidence. To improve the result, type more
    labels in the output's label column and run this on that file.

    \b
    Examples:
      fewlabel label tickets.csv -o labelled.csv
      fewlabel label mail.xlsx --text subject --text body --label team -o labelled.xlsx
      fewlabel label labelled.csv --review 10 --target-precision 0.95 -o round2.csv
    """
    from fewlabel.cli.labelling import run_label

    reading = Reading(table, text or ["text"], label, sheet, encoding)
    run_label(
        reading, Fitting(g, encoder), output, Answering(min_confidence, target_precision), review
    )


@app.command()
def train(
    table: TablePath,
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The file to write.")],
    text: Text = None,
    label: Label = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    g: G = "default",
    encoder: Encoder = None,
) -> None:
    """Learn from a table and save the model.

    \b
    Examples:
      fewlabel train tickets.csv -o tickets.model
      fewlabel train folder-with-a-subfolder-for-each-class -o letters.model
    """
    from fewlabel.cli.labelling import run_train

    run_train(Reading(table, text or ["text"], label, sheet, encoding), Fitting(g, encoder), output)


@app.command()
def predict(
    model: Annotated[Path, Argument(metavar="MODEL", help="A file from fewlabel train.")],
    table: TablePath,
    output: TableOutput = None,
    text: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="The texts.  [default: as in training, or else text]"),
    ] = None,
    label: Label = None,
    ignore_labels: Annotated[
        bool, Option("--ignore-labels", help="Predict the rows that have a label too.")
    ] = False,
    min_confidence: MinConfidence = 0,
    target_precision: TargetPrecision = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Label a table with a saved model.

    The table needs no label column. If it has one, a labelled row keeps its label.

    \b
    Examples:
      fewlabel predict tickets.model today.csv -o labelled.csv
      cat today.jsonl | fewlabel predict tickets.model - --text body
    """
    from fewlabel.cli.labelling import run_predict

    reading = Reading(table, text or [], label, sheet, encoding)
    run_predict(model, reading, output, Answering(min_confidence, target_precision), ignore_labels)


@app.command()
def evaluate(
    table: TablePath,
    report: Annotated[
        Path | None,
        Option(metavar="FILE.html", help="Also write a page with charts and each class's words."),
    ] = None,
    text: Text = None,
    label: Label = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    g: G = "default",
    encoder: Encoder = None,
) -> None:
    """Estimate how accurate the labels will be.

    Hides each given label in turn and tries to predict it. Also shows which classes get confused
    and which given labels look wrong.

    \b
    Examples:
      fewlabel evaluate tickets.csv
      fewlabel evaluate tickets.xlsx --report report.html
    """
    from fewlabel.cli.evaluation.command import run_evaluate

    reading = Reading(table, text or ["text"], label, sheet, encoding)
    run_evaluate(reading, Fitting(g, encoder), report)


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

    reading = Reading(scores, [], None, sheet, encoding)
    roles = Roles(dataset or [], method, score or [])
    run_compare(reading, roles, lower_is_better, alpha, diagram, latex)


def main() -> None:
    """Run a command. Bad input and failed writes end it with one line."""
    # As an exception, so that a half-written file is cleared away.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app(prog_name="fewlabel")
    except (InputError, OSError) as error:
        note(f"fewlabel: error: {error}")
        sys.exit(1)
