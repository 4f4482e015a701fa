"""An evaluation in the user's terms, for both the terminal and the page."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fewlabel.assess.several import Estimate, SeveralValidation
from fewlabel.assess.trial import Accuracy, Answered
from fewlabel.assess.validation import CrossValidation
from fewlabel.cli.console import aligned, counted, excerpt, printable
from fewlabel.cli.survey import Survey
from fewlabel.files.folder import FolderTable
from fewlabel.files.table import quoted

_MOST_LISTED = 15
_FEW_A_CLASS = 4
_SHARES_ANSWERED = (1, 0.9, 0.75, 0.5, 0.25)


class ClassRow(NamedTuple):
    name: str
    examples: int
    precision: Accuracy
    recall: Accuracy


class Suspect(NamedTuple):
    row: int | str
    given: str
    predicted: str
    confidence: float
    text: str


@dataclass(frozen=True)
class Findings:
    """What holds for one label a text and for several."""

    survey: Survey
    names: list[str]
    validation: CrossValidation | SeveralValidation

    def answered(self) -> list[Answered]:
        return self.validation.trial.answered(_SHARES_ANSWERED)

    def classes(self) -> list[ClassRow]:
        trial, sizes = self.validation.trial, self.validation.sizes
        return [
            ClassRow(name, int(sizes[label]), trial.precision(label), trial.recall(label))
            for label, name in enumerate(self.names)
        ]

    def remarks(self) -> list[str]:
        """What the reader must know to read the estimate rightly."""
        classes = self.classes()
        remarks = []
        if copies := len(self.validation.labels) - sum(map(len, self.validation.folds[0])):
            remarks.append(
                f"Copies and near-copies count once, which leaves out {counted(copies, 'row')}."
            )
        if untested := [row.name for row in classes if not row.recall.tested]:
            remarks.append(
                f"Too few examples to test: {quoted(untested, most=len(untested))}. "
                "Give each at least two different texts."
            )
        if np.median([row.examples for row in classes if row.examples]) <= _FEW_A_CLASS:
            remarks.append(
                "Testing hides a large share of so few examples, which tends to make the estimate "
                "too low, by some ten points with two a class."
            )
        remarks.append(
            "The estimate holds for rows like the labelled ones. If you chose clear or typical "
            "rows to label, it is too high."
        )
        return remarks

    def _shared_lines(self, right: str) -> list[str]:
        classes = [
            (row.name, row.examples, fraction(row.precision), fraction(row.recall))
            for row in self.classes()
        ]
        answered = [
            (f"{level.share:.0%}", f"{level.confidence:.3f}", *with_interval(level.accuracy))
            for level in self.answered()
        ]
        return [
            "",
            *map(printable, self.remarks()),
            "",
            *aligned([("class", "examples", "precision", "recall"), *classes], "lrrr"),
            *_listed(
                "If only the surest rows are answered",
                ("answered", "least confidence", right, "95% interval"),
                answered,
                "rrrr",
            ),
        ]


@dataclass(frozen=True)
class OneLabelFindings(Findings):
    validation: CrossValidation

    def estimates(self) -> dict[str, Accuracy]:
        trial = self.validation.trial
        return {"fewlabel": trial.ours, "TF-IDF + SVM": trial.svm, "largest class": trial.majority}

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
            row = survey.examples["row"][example]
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
        estimates = [(name, *with_interval(each)) for name, each in self.estimates().items()]
        suspects = [
            (s.row, s.given, s.predicted, f"{s.confidence:.2f}", excerpt(s.text, 60))
            for s in self.suspects()
        ]
        return [
            f"Accuracy on {counted(trial.ours.tested, 'labelled row')}, each predicted while its "
            f"label was hidden ({len(self.validation.folds)} folds):",
            *aligned([("method", "accuracy", "95% interval"), *estimates], "lrr"),
            *self._shared_lines("accuracy"),
            *_listed("Confused classes", ("given", "predicted", "rows"), self.confusions(), "llr"),
            *_listed(
                "Given labels that look wrong",
                ("row", "given", "predicted", "confidence", "text"),
                suspects,
                "rllrl",
            ),
        ]


def fraction(accuracy: Accuracy) -> str:
    if not accuracy.tested:
        return "-"
    return f"{accuracy.value:.0%} ({accuracy.right:,} of {accuracy.tested:,})"


def with_interval(estimate: Accuracy | Estimate) -> tuple[str, str]:
    return f"{estimate.value:.0%}", "{:.0%} to {:.0%}".format(*estimate.interval)


def _listed(title: str, header: tuple[str, ...], rows: list, align: str) -> list[str]:
    if not rows:
        return ["", f"{title}: none."]
    if len(rows) > _MOST_LISTED:
        title += f" (the first {_MOST_LISTED} of {len(rows):,})"
    return ["", f"{title}:", *aligned([header, *rows[:_MOST_LISTED]], align)]
