"""Train g, with C and γ chosen on the holdout tasks."""

import json
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any, cast, get_args

from fewlabel.atomic import atomic_path
from fewlabel.errors import InputError
from fewlabel.study.do_ng.solved import StoredTasks, accuracy, first_best
from fewlabel.transfer.do_ng.learn import Loss, learn_g
from fewlabel.transfer.do_ng.problems import Problems
from fewlabel.transfer.do_ng.statistics import Reading

Grid = dict[str, list[float]]
_SPLITS = ("train", "holdout")


def train_variants(corpus: Path, tasks: Path, grid: Grid, **models: Path) -> None:
    """Write a g for each of `models`, whose files are named kernel-loss-reading."""
    stored = StoredTasks(corpus, tasks, _SPLITS)
    for reading in get_args(Reading):
        training, holdout = (Problems.of(stored.solved(split), reading) for split in _SPLITS)
        for path in models.values():
            kernel, loss, wanted = path.stem.split("-")
            if wanted == reading:
                _write(tune_g(training, [holdout], cast(Loss, loss), kernel, grid), path)


def train_mixes(
    corpora: list[Path], tasks: list[Path], mix: Path, grid: Grid, **mixes_without: Path
) -> None:
    """Write the g of all the corpora together, and for each corpus in turn the g of the others."""
    if len(corpora) < 2:
        raise InputError(
            "the mixed g needs two of paper.corpora; add them to corpora in the config"
        )
    stored = [StoredTasks(*pair, _SPLITS) for pair in zip(corpora, tasks, strict=True)]
    solved = [list(source.solved("train")) for source in stored]
    holdouts = [Problems.of(source.solved("holdout"), "task") for source in stored]
    for left_out, path in [(None, mix), *enumerate(mixes_without.values())]:
        kept = [place for place in range(len(stored)) if place != left_out]
        training = Problems.of(chain.from_iterable(solved[place] for place in kept), "task")
        _write(tune_g(training, [holdouts[place] for place in kept], "softmax", "rbf", grid), path)


def tune_g(
    training: Problems, holdouts: list[Problems], loss: Loss, kernel: str, grid: Grid
) -> dict[str, Any]:
    """The g file's content for the best point of the grid. Each holdout counts the same."""
    gammas: Iterable[float | None] = grid["gamma"] if kernel == "rbf" else [None]
    candidates = [
        pair
        for gamma in gammas
        for pair in zip(grid[loss], learn_g(training, loss, grid[loss], gamma), strict=True)
    ]
    accuracies = [
        sum(accuracy(holdout.scores(g), holdout.answers) for holdout in holdouts) / len(holdouts)
        for _, g in candidates
    ]
    best = first_best(accuracies)
    c, g = candidates[best]
    return g.to_dict() | {"loss": loss, "c": c, "holdout_accuracy": accuracies[best]}


def _write(content: dict[str, Any], path: Path) -> None:
    with atomic_path(path) as draft:
        draft.write_text(json.dumps(content) + "\n", encoding="utf-8")
