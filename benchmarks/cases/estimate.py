"""`evaluate`: whether its estimate is honest, which planted errors it finds, and its time."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from benchmarks.clock import Clock
from benchmarks.harness import Bench, Result
from benchmarks.spreadsheets import Sheet, Sources, measured, save, sheets, sources
from fewlabel.assess.rival import Rival
from fewlabel.assess.validation import CrossValidation

_PLANTED = 10


def run(bench: Bench) -> Iterator[Result]:
    given, count = sources(bench), bench.size(5)
    for name, size in {"2 rows a class": 0, "40 random rows": 40}.items():
        ours, found = measured(bench, estimate, given, count, size, False)
        theirs, truth = measured(bench, estimate, given, count, size, True)
        bias = 100 * (found["value"] - truth["value"]).mean()
        held = ((found["low"] <= truth["value"]) & (truth["value"] <= found["high"])).sum()
        work = (
            f"Evaluate with {name} labelled: {bias:+.1f} points from the truth; "
            f"{held} of {len(truth)} intervals hold it"
        )
        yield Result(work, ours, "label, scored on the blank rows", theirs)

    ours, found = measured(bench, plant, given, bench.size(4), False)
    theirs, rival = measured(bench, plant, given, bench.size(4), True)
    work = f"Doubtful labels among 10 a class: {_caught(found)}"
    yield Result(work, ours, f"rows that TF-IDF + SVM gets wrong: {_caught(rival)}", theirs)

    titles = sources(bench, ("stackoverflow",))
    few, many = (bench.call(evaluate, titles, bench.size(n, 100)) for n in (200, 2_000))
    yield Result("Evaluate 2,000 labelled rows in 20 classes", many, "200 rows", few)


def estimate(clock: Clock, path: str, given: Sources, count: int, size: int, truth: bool) -> float:
    """With `size` random rows labelled, or if that is 0 with the first two of each class."""
    records = []
    for sheet in sheets(given, count, classes=5, queries=200):
        labelled = sheet.n_first + np.arange(size) if size else np.arange(sheet.n_first)
        blank = sheet.blank(labelled)
        with clock:
            if truth:
                right = sheet.predicted(sheet.fit(labelled), blank) == sheet.labels[blank]
                records.append({"value": right.mean()})
            else:
                accuracy = _validation(sheet, labelled).trial.ours
                low, high = accuracy.interval
                records.append({"value": accuracy.value, "low": low, "high": high})
    save(path, records)
    return float(np.mean([record["value"] for record in records]))


def plant(clock: Clock, path: str, given: Sources, count: int, rival: bool) -> None:
    records, rng = [], np.random.default_rng(0)
    for sheet in sheets(given, count, classes=10, shots=10, queries=20):
        labels, n_classes = sheet.labels.copy(), len(sheet.classes)
        planted = rng.choice(sheet.n_first, _PLANTED, replace=False)
        labels[planted] = (labels[planted] + rng.integers(1, n_classes, _PLANTED)) % n_classes
        validation = _validation(sheet._replace(labels=labels), np.arange(sheet.n_first))
        with clock:
            if rival:
                svm = Rival(sheet.texts, labels, np.arange(sheet.n_first))
                wrong = (f.test[svm.predict(f) != labels[f.test]] for f in validation.folds)
                listed = np.concatenate(list(wrong))
            else:
                listed = validation.trial.examples[validation.trial.suspects()]
        found = np.isin(listed, planted).sum()
        records.append({"corpus": sheet.corpus, "found": found, "listed": len(listed)})
    save(path, records)


def evaluate(clock: Clock, given: Sources, size: int) -> float:
    (sheet,) = sheets(given, 1, classes=20, queries=size + 1_500, shares=[0.05])
    with clock:
        return _validation(sheet, np.arange(size)).trial.ours.value


def _validation(sheet: Sheet, labelled: np.ndarray) -> CrossValidation:
    texts, pile = sheet.texts[labelled], sheet.texts[sheet.blank(labelled)]
    return CrossValidation(texts, sheet.labels[labelled], sheet.classes, pile, sheet.learn)


def _caught(records: pl.DataFrame) -> str:
    means = records.group_by("corpus", maintain_order=True).mean()
    each = ", ".join(f"{name} {found:.1f} in {listed:.1f}" for name, found, listed in means.rows())
    found, listed = records["found"].mean(), records["listed"].mean()
    return f"{found:.1f} of {_PLANTED} planted errors in a list of {listed:.1f} ({each})"
