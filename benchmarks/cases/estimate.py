"""Whether `evaluate` is honest: its estimate and interval against the accuracy of `label`."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.clock import Clock
from benchmarks.harness import Bench, Result
from benchmarks.spreadsheets import CORPORA, Sheet, sheets
from fewlabel.assess.validation import CrossValidation

_CLASSES = 5
_LABELLED = {"2 rows a class": 2, "the first 20 rows": 20, "the first 60 rows": 60}


def run(bench: Bench) -> Iterator[Result]:
    corpora, count = [bench.corpus(name) for name in CORPORA], bench.size(10)
    estimates, truths = bench.scratch / "estimates.json", bench.scratch / "truths.json"
    for name, size in _LABELLED.items():
        ours = bench.call(measure, corpora, count, size, "estimate", estimates)
        theirs = bench.call(measure, corpora, count, size, "truth", truths)
        value, low, high = np.array(json.loads(estimates.read_text())).T
        (truth,) = np.array(json.loads(truths.read_text())).T
        work = (
            f"Evaluate with {name} labelled: {100 * (value - truth).mean():+.1f} points from the "
            f"truth; {((low <= truth) & (truth <= high)).sum()} of {len(truth)} intervals hold it"
        )
        yield Result(work, ours, "label, scored on the blank rows", theirs)


def measure(clock: Clock, corpora: list[str], count: int, size: int, kind: str, path: str) -> float:
    found = []
    for corpus in corpora:
        for sheet in sheets(corpus, count, rows=250, classes=_CLASSES):
            labelled = first_rows(sheet, size)
            blank = sheet.blank(labelled)
            with clock:
                if kind == "truth":
                    found.append([sheet.right(sheet.fit(labelled), blank).mean()])
                else:
                    texts, pile = sheet.texts.gather(labelled), sheet.texts.gather(blank)
                    accuracy = CrossValidation(texts, sheet.labels[labelled], pile).trial.ours
                    found.append([accuracy.value, *accuracy.interval])
    Path(path).write_text(json.dumps(found))
    return float(np.mean(found, axis=0)[0])


def first_rows(sheet: Sheet, size: int) -> np.ndarray:
    """Of each class if `size` is small, or else of the whole sheet."""
    if size >= _CLASSES:
        return np.arange(size)
    return np.concatenate([np.flatnonzero(sheet.labels == k)[:size] for k in set(sheet.labels)])
