"""An evaluation in the user's terms, for both the terminal and the page."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fewlabel.assess.validation import Accuracy, CrossValidation
from fewlabel.cli.console import aligned, counted, excerpt, printable
from fewlabel.cli.survey import Survey
from fewlabel.files.folder import FolderTable
from fewlabel.files.table import quoted

_MOST_LISTED = 15
_FEW_A_CLASS = 4


class ClassRow(NamedTuple):
    name: str
    examples: int
    accuracy: Accuracy


class Suspect(NamedTuple):
    row: int | str
    given: str
    predicted: str
    confidence: float
    text: str


@dataclass(frozen=True)
class Findings:
    survey: Survey
    names: list[str]
    validation: CrossValidation

    def classes(self) -> list[ClassRow]:
        sizes = np.bincount(self.validation.labels)
        return [
            ClassRow(name, int(sizes[label]), self.validation.trial.of_class(label))
            for label, name in enumerate(self.names)
        ]

    def remarks(self) -> list[str]:
        """What the reader must know to read the estimate rightly."""
        classes = self.classes()
        remarks = []
        if untested := [row.name for row in classes if not row.accuracy.tested]:
            remarks.append(
                f"Too few examples to test: {quoted(untested, most=len(untested))}. "
                "They widen the interval; give each a second, different text."
            )
        if np.median([row.examples for row in classes]) <= _FEW_A_CLASS:
            remarks.append(
                "Testing hides a large share of so few examples, which tends to make the estimate "
                "a few points too low."
            )
        remarks.append(
            "The estimate holds for rows like the labelled ones. If you chose clear or typical "
            "rows to label, it is too high."
        )
        return remarks

    def confusions(self) -> list[tuple[str, str, int]]:
        return [
            (self.names[given], self.names[predicted], count)
            for (given, predicted), count in self.validation.trial.confusions().most_common()
            if given != predicted
        ]

    def suspects(self) -> list[Suspect]:
        trial, survey = self.validation.trial, self.survey
        table = survey.documents.table
        suspects = []
        for place in trial.suspects():
            example = int(trial.examples[place])
            row = survey.rows[example]
            suspects.append(
                Suspect(
                    table.files[row - 1].as_posix() if isinstance(table, FolderTable) else row,
                    self.names[trial.given[place]],
                    self.names[trial.predicted[place]],
                    float(trial.confidence[place]),
                    survey.texts[example],
                )
            )
        return suspects

    def lines(self) -> list[str]:
        trial = self.validation.trial
        estimates = [
            (name, f"{accuracy.value:.0%}", "{:.0%} to {:.0%}".format(*accuracy.interval))
            for name, accuracy in (("fewlabel", trial.ours), ("TF-IDF + SVM", trial.svm))
        ]
        classes = [
            (
                row.name,
                row.examples,
                "{} of {}".format(*row.accuracy) if row.accuracy.tested else "-",
            )
            for row in self.classes()
        ]
        suspects = [
            (s.row, s.given, s.predicted, f"{s.confidence:.2f}", excerpt(s.text, 60))
            for s in self.suspects()
        ]
        return [
            f"Accuracy on {counted(trial.ours.tested, 'labelled row')}, each predicted while its "
            f"label was hidden ({len(self.validation.folds)} folds):",
            *aligned([("method", "accuracy", "95% interval"), *estimates], "lrr"),
            "",
            *map(printable, self.remarks()),
            "",
            *aligned([("class", "examples", "right"), *classes], "lrr"),
            *_listed("Confused classes", ("given", "predicted", "rows"), self.confusions(), "llr"),
            *_listed(
                "Given labels that look wrong",
                ("row", "given", "predicted", "confidence", "text"),
                suspects,
                "rllrl",
            ),
        ]


def _listed(title: str, header: tuple[str, ...], rows: list, align: str) -> list[str]:
    if not rows:
        return ["", f"{title}: none."]
    if len(rows) > _MOST_LISTED:
        title += f" (the first {_MOST_LISTED} of {len(rows):,})"
    return ["", f"{title}:", *aligned([header, *rows[:_MOST_LISTED]], align)]
