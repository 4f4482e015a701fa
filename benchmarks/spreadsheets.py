"""Tables as a user would have them, of test documents, each with a g that never saw its corpus."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
import yaml

from benchmarks.harness import ROOT, Bench, Cost, Unavailable
from fewlabel.study.corpus import in_split, load_corpus
from fewlabel.study.untidy import untidy_tasks
from fewlabel.transfer.fitting import fit_model
from fewlabel.transfer.model import Model

CORPORA = ("banking77", "clinc150", "stackoverflow", "huffpost", "dmoz", "reuters")
Sources = list[tuple[str, str]]  # the file of a corpus, and that of its g


class Sheet(NamedTuple):
    """Rows with their true labels: some of each class first, and the others in random order."""

    corpus: str
    g: str
    texts: pl.Series
    labels: np.ndarray
    n_first: int

    @property
    def classes(self) -> list[int]:
        return list(range(self.labels.max() + 1))

    def blank(self, labelled: np.ndarray) -> np.ndarray:
        return np.setdiff1d(np.arange(len(self.labels)), labelled)

    def learn(self, texts: pl.Series, labels: Any, pile: pl.Series | None) -> Model:
        return fit_model(texts, labels, pile, g=self.g)

    def fit(self, labelled: np.ndarray) -> Model:
        pile = self.texts.gather(self.blank(labelled))
        return self.learn(self.texts.gather(labelled), self.labels[labelled], pile)

    def predicted(self, model: Model, rows: np.ndarray) -> np.ndarray:
        return model.classes[model.scores(self.texts.gather(rows)).argmax(axis=1)]


def sources(bench: Bench, corpora: tuple[str, ...] = CORPORA) -> Sources:
    folds = yaml.safe_load((ROOT / "config" / "train.yaml").read_text())["train"]["folds"]
    fold_of = {corpus: name for name, fold in folds.items() for corpus in fold["corpora"]}
    found = []
    for corpus in corpora:
        g = bench.results / "models" / "rich" / f"{fold_of[corpus]}.json"
        if not g.exists():
            raise Unavailable(f"{g} is missing; run the workflow first")
        found.append((str(bench.corpus(corpus)), str(g)))
    return found


def sheets(given: Sources, count: int, **task: Any) -> Iterator[Sheet]:
    """`count` sheets of each corpus. `task` is as for `untidy_tasks`."""
    for path, g in given:
        corpus = load_corpus(path)
        tasks = untidy_tasks(in_split(corpus, "test"), count, (0, "sheets"), **task)
        for number, drawn in enumerate(tasks):
            order = np.random.default_rng(number).permutation(len(drawn.query_rows))
            rows = np.concatenate([drawn.example_rows, drawn.query_rows[order]])
            labels = np.concatenate([drawn.example_labels, drawn.query_labels[order]])
            yield Sheet(Path(path).stem, g, corpus["text"][rows], labels, len(drawn.example_rows))


def skewed(classes: int) -> dict[str, Any]:
    """Each class has 0.6 times the rows of the one before."""
    shares = 0.6 ** np.arange(classes)
    return {"classes": classes, "shares": (shares / shares.sum())[:-1].tolist()}


def measured(bench: Bench, function: Callable[..., Any], *given: Any) -> tuple[Cost, pl.DataFrame]:
    """The cost of `function(clock, path, *given)`, and the records that it saves at `path`."""
    path = bench.scratch / "records.json"
    cost = bench.call(function, path, *given)
    return cost, pl.DataFrame(json.loads(path.read_text()))


def save(path: str, records: list[dict[str, Any]]) -> None:
    Path(path).write_text(json.dumps(records, default=lambda number: number.item()))
