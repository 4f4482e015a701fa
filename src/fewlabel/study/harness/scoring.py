"""Tune methods on a corpus's holdout tasks, and score them on its other tasks."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from fewlabel.atomic import atomic_path
from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.plan import Entry, function_named
from fewlabel.study.harness.trials import Corpus, Trial, grouped, load_trials
from fewlabel.study.harness.tuning import Settings, candidates, choose
from fewlabel.study.tasks import Task

Measure = Callable[[Answer, Task], Any]


class Method:
    """An entry of `methods` in the config.

    Its function takes the corpus, a trial, the entry's `with` and a point of its `grid`. It returns
    an Answer, or stands for several methods and returns their answers by name.
    """

    def __init__(self, entry: Entry) -> None:
        self._function, self._options = function_named(entry["call"]), entry.get("with", {})
        self.candidates = candidates(entry.get("grid", {}))
        self.kinds: list[str] = entry.get("kinds", ["test"])
        self.voters: list[str] = entry.get("voters", [])

    def answer(self, corpus: Corpus, trial: Trial, settings: Settings) -> Any:
        return self._function(corpus, trial, **self._options, **settings)


def score(
    corpus: str,
    documents: Path,
    tasks: Path,
    needs: list[Path],
    methods: dict[str, Entry],
    measures: dict[str, str],
    scores: Path,
    choices: Path,
) -> None:
    """Write a row for each trial and method, with a column for each measure. The first tunes."""
    entered = {name: Method(entry) for name, entry in methods.items()}
    tunable = {name: method for name, method in entered.items() if len(method.candidates) > 1}
    measuring = {name: function_named(function) for name, function in measures.items()}
    kinds = {kind for method in entered.values() for kind in method.kinds}
    texts, trials = load_trials(documents, tasks, kinds | {"holdout"} if tunable else kinds)

    rows, chosen = [], []
    for (seed, case, shots), cell in grouped(trials, "seed", "case", "shots").items():
        holdout = [trial for trial in cell if trial.kind == "holdout"]
        tuned = _tune(tunable, texts, holdout, next(iter(measuring.values()))) if holdout else {}
        place = {"corpus": corpus, "seed": seed, "case": case, "shots": shots}
        chosen += [place | {"method": name} | record for name, (_, record) in tuned.items()]
        rows += [
            {"corpus": corpus, **trial.key(), "method": name}
            | {column: measure(answer, trial.task) for column, measure in measuring.items()}
            for trial in cell
            for name, answer in answers(entered, texts, trial, tuned).items()
        ]
    for path, content in (scores, rows), (choices, chosen):
        with atomic_path(path) as draft:
            pl.DataFrame(content, infer_schema_length=None).write_parquet(draft)


def answers(
    methods: Mapping[str, Method],
    corpus: Corpus,
    trial: Trial,
    tuned: Mapping[str, tuple[Settings, dict]],
) -> dict[str, Answer]:
    """A method that was not tuned takes the first point of its grid."""
    found: dict[str, Answer] = {}
    for name, method in methods.items():
        if trial.kind in method.kinds:
            settings = tuned[name][0] if name in tuned else method.candidates[0][0]
            if method.voters:
                merit = {voter: record["holdout_accuracy"] for voter, (_, record) in tuned.items()}
                best_first = sorted(method.voters, key=lambda voter: -merit.get(voter, 0))
                settings = settings | {"votes": [found[voter].predicted for voter in best_first]}
            answer = method.answer(corpus, trial, settings)
            found |= {name: answer} if isinstance(answer, Answer) else answer
    return found


def _tune(
    methods: Mapping[str, Method], corpus: Corpus, holdout: list[Trial], measure: Measure
) -> dict[str, tuple[Settings, dict]]:
    totals = {name: np.zeros(len(method.candidates)) for name, method in methods.items()}
    for trial in holdout:  # outermost, so that the methods share what they make of a task
        for name, method in methods.items():
            tried = (method.answer(corpus, trial, settings) for settings, _ in method.candidates)
            totals[name] += [measure(answer, trial.task) for answer in tried]
    tuned = {}
    for name, method in methods.items():
        best, record = choose(method.candidates, (totals[name] / len(holdout)).tolist())
        tuned[name] = method.candidates[best][0], record
    return tuned
