"""The TF-IDF SVMs on the no-trap grid."""

from pathlib import Path

import polars as pl

from fewlabel.study.default_g import methods
from fewlabel.study.default_g.peers.svm import character_svms, word_svms
from fewlabel.study.default_g.trials import load_trials, only_used

_PEERS = {methods.WORD_SVM: word_svms, methods.CHARACTER_SVM: character_svms}
_USUAL = "C=1, log counts"
_LARGE = 1_000  # examples


def score(documents: Path, tasks: Path, settings: Path, scores: Path) -> None:
    """Score each SVM at its usual settings and, in small tasks, at those tuned for few shots."""
    texts, trials = load_trials(documents, tasks)
    tuned, rows = pl.read_parquet(settings, glob=False), []
    for method, make in _PEERS.items():
        candidates = make(only_used(texts, trials))
        by_shots = dict(tuned.filter(method=method).select("shots", "settings").iter_rows())
        for trial in trials:
            nearest = min(by_shots, key=lambda shots: abs(shots - trial.size))
            small = len(trial.task.example_rows) <= _LARGE
            names = {"usual": _USUAL, "tuned": by_shots[nearest] if small else _USUAL}
            found = {name: candidates[name](trial.task) for name in set(names.values())}
            rows += [trial.row(f"{method}, {kind}", found[name]) for kind, name in names.items()]
    pl.DataFrame(rows).write_parquet(scores)
