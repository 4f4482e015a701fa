"""Choosing a peer's settings on holdout tasks."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import polars as pl

from fewlabel.study.default_g.trials import Trial
from fewlabel.study.tasks import Task

Predictor = Callable[[Task], np.ndarray]  # a label for each query
Candidates = Mapping[str, Predictor]  # by a description of their settings


def tune(candidates: Candidates, holdout: Sequence[Trial]) -> tuple[str, float]:
    """The settings with the best mean accuracy, the first of any that tie, and that accuracy."""
    scores = [[t.accuracy(predict(t.task)) for predict in candidates.values()] for t in holdout]
    means = np.mean(scores, axis=0)
    return list(candidates)[int(means.argmax())], float(means.max())


def tune_peers(
    peers: Mapping[str, Candidates], trials: Sequence[Trial]
) -> tuple[dict[int, dict[str, Predictor]], pl.DataFrame]:
    """For each size of task, the tuned peers with the best first; and a table of their settings."""
    tuned, rows = {}, []
    for size in sorted({trial.size for trial in trials}):
        holdout = [trial for trial in trials if (trial.kind, trial.size) == ("holdout", size)]
        best = {name: tune(candidates, holdout) for name, candidates in peers.items()}
        ranked = sorted(best, key=lambda name: -best[name][1])
        tuned[size] = {name: peers[name][best[name][0]] for name in ranked}
        rows += [(holdout[0].corpus, size, name, *found) for name, found in best.items()]
    columns = ["corpus", "shots", "method", "settings", "holdout_accuracy"]
    return tuned, pl.DataFrame(rows, columns, orient="row")
