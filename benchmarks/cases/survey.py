"""The time of counts, code books and several labels, each beside plain labelling."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.clock import Clock
from benchmarks.documents import SHORT, Job, grown_to, save_job, shuffled, take_examples
from benchmarks.harness import FEWLABEL, Bench, Cost, Result
from fewlabel import FewShotClassifier

_CLASSES, _SHOTS, _PILE = 50, 4, 1_000
_FORMS = "one label", "code book", "several labels"
SURVEY, CODES, TICKETS = (f"examples/{name}.csv" for name in ("survey", "survey-codes", "tickets"))


def run(bench: Bench) -> Iterator[Result]:
    size = bench.size(50_000)
    examples, rest = take_examples(shuffled(bench, *SHORT), SHORT[0], _CLASSES, _SHOTS)
    job = save_job(bench.scratch / "job.parquet", examples, grown_to(rest, size))
    fits = {form: bench.call(fit, job, form, bench.scratch / form) for form in _FORMS}
    for form in "code book", "several labels":
        work = f"Python: fit {_CLASSES} classes with {_PILE:,} unlabelled texts, {form}"
        yield Result(work, fits[form], f"{_SHOTS} examples a class", fits["one label"])

    def asked(form: str, method: str) -> Cost:
        return bench.call(ask, job, bench.scratch / form, method)

    predict = asked("one label", "predict")
    work = f"Python: predict {size:,} short texts, several of {_CLASSES} labels"
    yield Result(work, asked("several labels", "predict"), "one label", predict)
    yield Result(f"Python: count {size:,}", asked("one label", "count"), "predict", predict)

    command = partial(bench.command, FEWLABEL, repeats=bench.size(3))
    output = "-o", bench.scratch / "out.csv"
    label = command("label", TICKETS, *output)
    for work, arguments in {
        "count": ("count", TICKETS),
        "label --codebook": ("label", SURVEY, "--codebook", CODES),
        "label --codebook --multi-label": ("label", SURVEY, "--codebook", CODES, "--multi-label"),
    }.items():
        yield Result(f"Command: {work}", command(*arguments, *output), "label", label)


def fit(clock: Clock, path: str, form: str, model: str) -> None:
    job = Job(path)
    texts, labels, codebook = job.texts, job.labels, None
    if form == "code book":
        texts, labels, codebook = [], [], np.unique(labels).tolist()
    elif form == "several labels":
        labels = [[label] for label in labels]
    for _ in range(3):
        with clock:
            fitted = FewShotClassifier(codebook=codebook).fit(texts, labels, job.queries[:_PILE])
    fitted.save(model)


def ask(clock: Clock, path: str, model: str, method: str) -> None:
    texts = Job(path).queries
    with clock:
        getattr(FewShotClassifier.load(model), method)(texts)
