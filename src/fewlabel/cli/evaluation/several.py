"""An evaluation of several labels a text, in the user's terms."""

from dataclasses import dataclass

from fewlabel.assess.several import F1, SeveralValidation
from fewlabel.cli.console import aligned, counted
from fewlabel.cli.evaluation.findings import Findings, with_interval


@dataclass(frozen=True)
class SeveralFindings(Findings):
    validation: SeveralValidation

    def estimates(self) -> dict[str, F1]:
        trial = self.validation.trial
        return {
            "fewlabel": trial.ours,
            "TF-IDF + SVM": trial.svm,
            "commonest labels": trial.commonest,
        }

    def remarks(self) -> list[str]:
        baselines = "Both baselines are at the threshold that proved best, which favours them."
        return [baselines, *super().remarks()]

    def lines(self) -> list[str]:
        header = ("method", "micro F1", "95% interval", "macro F1", "95% interval")
        estimates = [
            (name, *with_interval(each.micro), *with_interval(each.macro))
            for name, each in self.estimates().items()
        ]
        return [
            f"F1 on {counted(len(self.validation.trial.given), 'labelled row')}, each predicted "
            f"while its labels were hidden ({len(self.validation.folds)} folds):",
            *aligned([header, *estimates], "lrrrr"),
            *self._shared_lines("all labels right"),
        ]
