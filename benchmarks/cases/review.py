"""Whether labelling the rows of `--review` helps more than labelling random rows.

Accuracy is on a third of each sheet that is kept out of the table, so a rule gains nothing by
merely taking hard rows out of the count.
"""

from collections.abc import Iterator

import numpy as np
import polars as pl

from benchmarks.clock import Clock
from benchmarks.harness import Bench, Result
from benchmarks.spreadsheets import CORPORA, ENGLISH, Sheet, sheets
from fewlabel.assess.review import choose_for_review
from fewlabel.study.scores import paired_difference

_FIRST_LABELS, _ROUNDS, _ROUND_SIZE = 20, 2, 10


def run(bench: Bench) -> Iterator[Result]:
    scores = []
    for name in CORPORA:
        costs, count = {}, bench.size(20 if name in ENGLISH else 48, least=3)
        for method in ("review", "random"):
            path = bench.scratch / "scores.parquet"
            costs[method] = bench.call(loop, bench.corpus(name), count, method, path)
            scores.append(pl.read_parquet(path).with_columns(corpus=pl.lit(name)))
        work = f"Label {_ROUNDS} x {_ROUND_SIZE} rows from --review, {name}: {gain(scores[-2:])}"
        if name == ENGLISH[-1]:
            work += f"; all English: {gain(scores)}"
        yield Result(work, costs["review"], "random rows", costs["random"])


def gain(scores: list[pl.DataFrame]) -> str:
    paired = paired_difference(pl.concat(scores), "review", "random", across="corpus")
    lead, low, high = (100 * paired[name].item() for name in ("difference", "low", "high"))
    return f"{lead:+.1f} points ({low:+.1f} to {high:+.1f})"


def loop(clock: Clock, corpus: str, count: int, method: str, scores: str) -> float:
    accuracies = []
    for whole in sheets(corpus, count, rows=600, classes=10):
        size = 2 * len(whole.labels) // 3
        sheet, labelled = Sheet(whole.texts[:size], whole.labels[:size]), np.arange(_FIRST_LABELS)
        with clock:
            for _ in range(_ROUNDS):
                blank = sheet.blank(labelled)
                chosen = np.arange(_ROUND_SIZE)  # the rows are in random order
                if method == "review":
                    texts = sheet.texts.gather(blank)
                    doubt = 1 - sheet.fit(labelled).probabilities(texts).max(axis=1)
                    chosen = choose_for_review(texts, doubt, _ROUND_SIZE)
                labelled = np.concatenate([labelled, blank[chosen]])
            model = sheet.fit(labelled)
        accuracies.append(whole.right(model, np.arange(size, len(whole.labels))).mean())
    table = pl.DataFrame({"task": range(count), "score": accuracies})
    table.with_columns(method=pl.lit(method)).write_parquet(scores)
    return float(np.mean(accuracies))
