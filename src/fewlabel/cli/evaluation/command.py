"""Read a table, cross-validate, and print or write the findings."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from fewlabel.assess.folds import Fold
from fewlabel.assess.several import SeveralValidation
from fewlabel.assess.validation import CrossValidation
from fewlabel.atomic import atomic_path
from fewlabel.cli.console import note, progress
from fewlabel.cli.evaluation.findings import OneLabelFindings
from fewlabel.cli.evaluation.page import render_page
from fewlabel.cli.evaluation.several import SeveralFindings
from fewlabel.cli.options import Fitting, Reading
from fewlabel.cli.survey import Survey, open_reading, survey_table
from fewlabel.cli.targets import check_target, printing, writing
from fewlabel.errors import InputError
from fewlabel.files.table import quoted


def run_evaluate(reading: Reading, fitting: Fitting, report: Path | None) -> None:
    if report is not None:
        check_target(report, reading.path, *fitting.files)
        if report.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"{report}: the report is a web page; end its name in .html")
    with open_reading(reading) as table:
        survey = survey_table(table, reading, fitting)
    findings = _findings(survey)
    if not len(survey.examples) or not findings.validation.folds:
        raise InputError(
            f"{table.name}: too few examples to test {quoted(findings.names)}; "
            "label at least two different texts of a class"
        )
    lines = findings.lines()
    if report is not None:
        page = render_page(findings, survey.fit())
        with writing(report, reading.path, *fitting.sources), atomic_path(report) as draft:
            draft.write_text(page, encoding="utf-8", errors="backslashreplace")
    survey.describe()
    with printing(reading.path, *fitting.sources):
        print("\n".join(lines))
    if report is not None:
        note(f"Wrote {report}.")


def _findings(survey: Survey) -> OneLabelFindings | SeveralFindings:
    names, places = list(map(str, survey.classes)), {c: k for k, c in enumerate(survey.classes)}
    rest = survey.classes, survey.pile, survey.fit_to, _watched, survey.fitting.distil
    if survey.several:
        members = np.array([[label in each for label in places] for each in survey.labels])
        return SeveralFindings(survey, names, SeveralValidation(survey.texts, members, *rest))
    numbers = np.array([places[label] for label in survey.labels])
    return OneLabelFindings(survey, names, CrossValidation(survey.texts, numbers, *rest))


def _watched(folds: list[Fold], doing: str) -> Iterable[Fold]:
    return progress(folds, doing, len(folds), "folds")
