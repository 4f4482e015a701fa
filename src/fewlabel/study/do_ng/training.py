"""Train g, with C and γ chosen on the holdout tasks."""

import json
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from fewlabel.atomic import atomic_path
from fewlabel.errors import InputError
from fewlabel.study.do_ng.solved import solved
from fewlabel.study.harness.measures import credit
from fewlabel.study.harness.trials import Corpus, Trial, grouped, load_trials
from fewlabel.study.harness.tuning import Grid, candidates, choose
from fewlabel.transfer.do_ng.function import DoNgG
from fewlabel.transfer.do_ng.learn import Loss, learn_g
from fewlabel.transfer.do_ng.problems import Problems, SolvedTask
from fewlabel.transfer.do_ng.statistics import FLOORS, Reading

_SPLITS = ("train", "holdout")


class Tasks:
    """Solved tasks, tabulated once for all the variants that read them alike."""

    def __init__(self, *tasks: SolvedTask) -> None:
        self.tasks = tasks
        self.problems = cache(partial(Problems.of, tasks))


def train_variants(
    corpus: str,
    documents: Path,
    tasks: Path,
    variants: dict[str, dict[str, dict[str, Any]]],
    grid: Grid,
    models: Path,
    choices: Path,
) -> None:
    """Write each seed's `variants` for each case, as a list of g files' contents."""
    texts, trials = load_trials(documents, tasks, _SPLITS)
    trained, chosen = [], []
    for (seed, case), cell in grouped(trials, "seed", "case").items():
        training, holdout = _solved_splits(texts, cell)
        for method, variant in variants[str(seed)].items():
            g, record = tune_g(training, [holdout], grid, **variant)
            place = {"corpus": corpus, "seed": seed, "case": case, "method": method}
            trained.append(place | {"g": g})
            chosen.append(place | record)
    _write(trained, models)
    pl.DataFrame(chosen).write_parquet(choices)


def train_mixes(
    documents: list[Path],
    tasks: list[Path],
    seed: int | str,
    without: list[str | None],
    variants: dict[str, dict[str, Any]],
    grid: Grid,
    choices: Path,
    **models: Path,
) -> None:
    """Write a g of all the corpora but one, for each of `without` and `models` in turn."""
    ((method, variant),) = variants.items()
    if len(documents) < 2:
        raise InputError("the mixed g needs two of paper.corpora among the corpora of the config")
    sources, chosen, seed = {}, [], int(seed)
    for files in zip(documents, tasks, strict=True):
        texts, trials = load_trials(*files, _SPLITS)
        sources[files[0].stem] = _solved_splits(texts, [t for t in trials if t.seed == seed])
    for left_out, path in zip(without, models.values(), strict=True):
        kept = [splits for name, splits in sources.items() if name != left_out]
        training = Tasks(*(task for part, _ in kept for task in part.tasks))
        g, record = tune_g(training, [holdout for _, holdout in kept], grid, **variant)
        _write(g, path)
        chosen.append({"corpus": path.stem, "seed": seed, "case": "", "method": method} | record)
    pl.DataFrame(chosen).write_parquet(choices)


def tune_g(
    training: Tasks,
    holdouts: list[Tasks],
    grid: Grid,
    loss: Loss = "softmax",
    linear: bool = False,
    reading: Reading = "task",
    floors: Sequence[float] = FLOORS,
    standardise: bool = True,
    gamma: Sequence[float] | None = None,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The best g as a g file's content, and the choice. Each holdout counts the same."""
    gammas: Any = [None] if linear else gamma or grid["gamma"]
    problems, *held = (part.problems(reading, tuple(floors)) for part in (training, *holdouts))
    learned: list[DoNgG] = []
    accuracies: list[float] = []
    for place, value in enumerate(gammas):
        # The last γ costs as much as all the others, so it is tried only past a best one.
        if 1 < place == len(gammas) - 1 and np.argmax(accuracies) // len(grid[loss]) < place - 1:
            break
        for g in learn_g(problems, loss, grid[loss], value, standardise):
            learned.append(g)
            accuracies.append(sum(credit(h.scores(g), h.answers).mean() for h in held) / len(held))
    offered = candidates(({} if linear else {"gamma": gammas}) | {"c": grid[loss]})
    best, record = choose(offered[: len(learned)], accuracies)
    return learned[best].to_dict() | {"loss": loss, "c": offered[best][0]["c"]}, record


def _solved_splits(corpus: Corpus, trials: list[Trial]) -> list[Tasks]:
    return [Tasks(*(solved(corpus, t.task) for t in trials if t.kind == kind)) for kind in _SPLITS]


def _write(content: Any, path: Path) -> None:
    with atomic_path(path) as draft:
        draft.write_text(json.dumps(content) + "\n", encoding="utf-8")
