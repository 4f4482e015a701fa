"""fastText's supervised classifier, trained from scratch on each task."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import fasttext
import numpy as np
import polars as pl

from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.trials import Corpus, Trial

_EPOCHS = 100
_DIMENSIONS = 20
# With fewer, fastText 0.9.3 leaves part of its matrix uninitialised and stops on a NaN.
_THREADS = 11


def from_scratch(corpus: Corpus, trial: Trial, rate: float, grams: bool) -> Answer:
    lines, task = _lines(corpus), trial.task
    model = train(lines.gather(task.example_rows), task.example_labels, rate, grams)
    return Answer(predict(model, lines.gather(task.query_rows).to_list()))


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


@cache
def _lines(corpus: Corpus) -> pl.Series:
    return corpus.texts.str.to_lowercase().str.extract_all(r"[\p{L}\p{M}\p{N}]+").list.join(" ")
