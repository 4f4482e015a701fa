"""Score trained parameter functions on the test tasks."""

import json
from pathlib import Path

from fewlabel.study.do_ng.solved import StoredTasks, accuracy
from fewlabel.study.scores import save_scores
from fewlabel.transfer.do_ng.function import DoNgG


def score_g(
    corpus: Path,
    tasks: Path,
    models: list[Path],
    scores: Path,
    experiment: str,
    name: str,
    methods: list[str],
) -> None:
    """`methods` says what the scores call each of `models`."""
    stored = StoredTasks(corpus, tasks, ("test",))
    functions = {method: load_g(path) for method, path in zip(methods, models, strict=True)}
    rows = [
        {
            "experiment": experiment,
            "corpus": name,
            "shots": shots,
            "method": method,
            "task": number,
            "score": accuracy(task.queries @ g.theta(task.tally), task.answers),
        }
        for shots in stored.sizes
        for number, task in enumerate(stored.solved("test", shots))
        for method, g in functions.items()
    ]
    save_scores(rows, scores)


def load_g(path: Path) -> DoNgG:
    return DoNgG.from_dict(json.loads(path.read_bytes()))
