"""Read a table, cross-validate, and print or write the findings."""

from functools import partial
from pathlib import Path

import numpy as np

from fewlabel.assess.validation import CrossValidation
from fewlabel.atomic import atomic_path
from fewlabel.cli.console import note, progress
from fewlabel.cli.evaluation.findings import Findings
from fewlabel.cli.evaluation.page import render_page
from fewlabel.cli.options import Fitting, Reading
from fewlabel.cli.survey import open_reading, survey_table
from fewlabel.cli.targets import check_target, printing, writing
from fewlabel.errors import InputError
from fewlabel.files.table import quoted
from fewlabel.transfer.fitting import fit_model


def run_evaluate(reading: Reading, fitting: Fitting, report: Path | None) -> None:
    if report is not None:
        check_target(report, reading.path)
        if report.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"{report}: the report is a web page; end its name in .html")
    with open_reading(reading) as table:
        survey = survey_table(table, reading)
    classes, labels = np.unique(survey.labels, return_inverse=True)
    names = [str(name) for name in classes.tolist()]
    validation = CrossValidation(
        survey.texts,
        labels,
        classes.tolist(),
        survey.pile,
        partial(fit_model, g=fitting.g, encoder=fitting.encoder),
        lambda folds, doing: progress(folds, doing, len(folds), "folds"),
    )
    if not validation.folds:
        raise InputError(
            f"{table.name}: too few examples to test {quoted(names)}; "
            "label at least two different texts of a class"
        )
    findings = Findings(survey, names, validation)
    lines = findings.lines()
    if report is not None:
        page = render_page(findings, survey.fit(fitting))
        with writing(report, reading.path), atomic_path(report) as draft:
            draft.write_text(page, encoding="utf-8", errors="backslashreplace")
    survey.describe()
    with printing(reading.path):
        print("\n".join(lines))
    if report is not None:
        note(f"Wrote {report}.")
