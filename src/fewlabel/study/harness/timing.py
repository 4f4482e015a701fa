"""The time that each method takes from raw texts to labels, with its model already loaded."""

import os
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from fewlabel.study.harness.plan import Entry
from fewlabel.study.harness.scoring import Method, answers
from fewlabel.study.harness.trials import Corpus, Trial, load_trials
from fewlabel.study.tables import read_table, write_table


def measure(
    documents: list[Path],
    tasks: list[Path],
    methods: list[dict[str, Entry]],
    repeats: int,
    kept: dict[str, str],
    table: Path,
    needs: object = None,
) -> None:
    """Median CPU milliseconds on each corpus's first test task, at each grid's first point.

    `methods` has the entries for each corpus. The rows of the `kept` tables are added.
    """
    os.environ["FEWLABEL_CACHE"] = "off"  # or an encoder would only look its vectors up
    rows = []
    for *files, entries in zip(documents, tasks, methods, strict=True):
        corpus, (trial, *_) = load_trials(files[0], files[1], ["test"])
        entered = {name: Method(entry) for name, entry in entries.items()}
        for name, method in entered.items():
            needed = {each: entered[each] for each in [*method.voters, name]}
            times = [_milliseconds(needed, corpus, trial) for _ in range(repeats)]
            rows.append((corpus.path.stem, name, float(np.median(times))))
    measured = pl.DataFrame(rows, ["corpus", "method", "milliseconds"], orient="row")
    write_table(pl.concat([measured, *(read_table(Path(name)) for name in kept)]), table)


def _milliseconds(methods: dict[str, Method], corpus: Corpus, trial: Trial) -> float:
    """On a corpus of just this task's texts, of which no method has anything in its cache."""
    task = trial.task
    texts = corpus.texts.gather(np.concatenate([task.example_rows, task.query_rows]))
    examples, queries = np.split(np.arange(len(texts)), [len(task.example_rows)])
    alone = replace(trial, task=replace(task, example_rows=examples, query_rows=queries))
    start = time.process_time()
    answers(methods, replace(corpus, texts=texts), alone, {})
    return 1000 * (time.process_time() - start)
