"""fastText's supervised classifier, trained from scratch on each task."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import fasttext
import numpy as np
import polars as pl

from fewlabel.study.default_g.methods import FASTTEXT
from fewlabel.study.default_g.opt_in.kept_scores import keep_scores
from fewlabel.study.default_g.peers.tuning import Candidates, tune_peers
from fewlabel.study.default_g.trials import load_trials, only_used
from fewlabel.study.tasks import Task

_EPOCHS = 100
_DIMENSIONS = 20
# With fewer, fastText 0.9.3 leaves part of its matrix uninitialised and stops on a NaN.
_THREADS = 11


def fasttexts(texts: pl.Series) -> Candidates:
    lines = texts.str.to_lowercase().str.extract_all(r"[\p{L}\p{M}\p{N}]+").list.join(" ")
    return {
        f"lr={rate}, {'3-5-grams' if grams else 'words'}": partial(_label, lines, rate, grams)
        for rate, grams in ((1.0, True), (3.0, True), (1.0, False))
    }


def train(
    lines: pl.Series, labels: np.ndarray, rate: float, grams: bool, epochs: int = _EPOCHS
) -> Any:
    examples = [f"__label__{label} {line}\n" for label, line in zip(labels, lines, strict=True)]
    np.random.default_rng(0).shuffle(examples)  # its SGD reads the file in order
    with TemporaryDirectory() as folder:
        path = Path(folder, "examples.txt")
        path.write_text("".join(examples), encoding="utf-8")
        subwords = {"minn": 3, "maxn": 5, "bucket": 50_000} if grams else {}
        options = {"epoch": epochs, "dim": _DIMENSIONS, "thread": _THREADS, "verbose": 0}
        return fasttext.train_supervised(str(path), lr=rate, **options, **subwords)


def predict(model: Any, lines: list[str]) -> np.ndarray:
    labels, _ = model.predict(lines)
    return np.array([int(found[0].removeprefix("__label__")) for found in labels])


def _label(lines: pl.Series, rate: float, grams: bool, task: Task) -> np.ndarray:
    model = train(lines.gather(task.example_rows), task.example_labels, rate, grams)
    return predict(model, lines.gather(task.query_rows).to_list())


def score(documents: Path, tasks: Path, scores: Path, settings: Path, holdout: int) -> None:
    """Tuned on the first `holdout` holdout tasks of each size."""
    texts, trials = load_trials(documents, tasks, ["holdout", "test"])
    trials = [trial for trial in trials if trial.kind == "test" or trial.number < holdout]
    tuned, chosen = tune_peers({FASTTEXT: fasttexts(only_used(texts, trials))}, trials)
    keep_scores(trials, texts, lambda t: {FASTTEXT: tuned[t.size][FASTTEXT](t.task)}, scores)
    chosen.write_parquet(settings)
