"""Tune the baselines and controls on the holdout tasks, and score them on the test tasks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from fewlabel.atomic import atomic_path
from fewlabel.study.do_ng.rivals import RIVALS, Features, rival_scores
from fewlabel.study.do_ng.solved import StoredTasks, accuracy, first_best
from fewlabel.study.scores import save_scores
from fewlabel.transfer.do_ng.problems import SolvedTask

Values = Mapping[str, Sequence[float | None]]  # by method


def score_rivals(
    corpus: Path,
    tasks: Path,
    scores: Path,
    choices: Path,
    experiment: str,
    name: str,
    grid: dict[str, list[float]],
) -> None:
    stored = StoredTasks(corpus, tasks, ("holdout", "test"))
    offered: Values = {
        method: grid[rival.parameter] if rival.parameter else [None]
        for method, rival in RIVALS.items()
    }
    rows, chosen = [], []
    for shots in stored.sizes:
        place = {"experiment": experiment, "corpus": name, "shots": shots}
        best = {}
        for method, held in _accuracies(stored.solved("holdout", shots), offered).items():
            value = offered[method][first_best(held.mean(axis=0).tolist())]
            best[method] = [value]
            if parameter := RIVALS[method].parameter:
                chosen.append(place | {"method": method, "choice": f"{parameter} = {value:g}"})
        for method, tested in _accuracies(stored.solved("test", shots), best).items():
            rows += [
                place | {"method": method, "task": task, "score": score}
                for task, score in enumerate(tested[:, 0])
            ]
    save_scores(rows, scores)
    with atomic_path(choices) as draft:
        pl.DataFrame(chosen).write_parquet(draft)


def _accuracies(tasks: Iterable[SolvedTask], values: Values) -> dict[str, np.ndarray]:
    """For each method: tasks × values."""
    found = defaultdict(list)
    for task in tasks:
        features = Features(task)
        for method, tried in values.items():
            scored = (rival_scores(method, features, value) for value in tried)
            found[method].append([accuracy(scores, task.answers) for scores in scored])
    return {method: np.array(table) for method, table in found.items()}
