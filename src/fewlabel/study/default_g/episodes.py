"""The varied tasks that the default g is trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import polars as pl

from fewlabel.study.seeds import seeded
from fewlabel.study.tasks import Task, uneven_tasks
from fewlabel.text.words import WordCounts, count_words
from fewlabel.transfer.default.learn import Episode
from fewlabel.transfer.interface import Examples

_SHOTS = (1, 2, 2, 2, 3, 4, 8, 8, 16, 32, 64)
_CLASSES = (2, 3, 5, 7, 10, 10, 10, 10, 10, 20, 40, 150)
_MOST_EXAMPLES = 400
_MOST_PILE = 500
_MOST_WORDS = 25_000  # in a task's examples, and again in its pile: this bounds a step's time
_LONG = 400  # a corpus with more characters a document is also used cut short
_MOST_CHARACTERS = 5_000


@dataclass(frozen=True)
class Source:
    """Documents to draw tasks from, numbered by their rows in `counts`."""

    documents: pl.DataFrame
    counts: WordCounts

    @classmethod
    def versions_of(cls, documents: pl.DataFrame) -> list["Source"]:
        """Cutting long texts gives short, hard ones, so g cannot read difficulty from length."""
        texts = documents["text"]
        numbered = documents.select("label", "group").with_row_index("row")
        is_long = texts.str.len_chars().to_numpy().mean() > _LONG
        sizes = [_MOST_CHARACTERS, _LONG // 2] if is_long else [_MOST_CHARACTERS]
        return [cls(numbered, count_words(texts.str.head(size))) for size in sizes]


def draw_episodes(sources: Sequence[Source], seed: int) -> Iterator[Episode]:
    for number in count():
        rng, source = seeded(seed, "episode", number), sources[number % len(sources)]
        group = str(rng.choice(source.documents["group"].unique().sort()))
        documents = source.documents.filter(pl.col("group") == group)
        pile = str(rng.choice(["none", "queries", "separate"], p=[0.4, 0.4, 0.2]))
        shape = _draw_shape(rng, source, documents, pile)
        (task,) = uneven_tasks(documents, 1, (seed, "episode task", number), **shape)
        yield _episode(rng, source.counts, task, pile)


def _draw_shape(
    rng: np.random.Generator, source: Source, documents: pl.DataFrame, pile: str
) -> dict[str, Any]:
    sizes = np.sort(documents["label"].drop_nulls().value_counts()["count"].to_numpy())
    affordable = int(_MOST_WORDS * len(source.counts) / max(source.counts.matrix.nnz, 1))
    classes = min(int(rng.choice(_CLASSES)), len(sizes))
    shots = np.full(classes, rng.choice(_SHOTS))
    shape: dict[str, Any] = {}
    kind = rng.choice(["even", "any", "by share"], p=[0.66, 0.12, 0.22])
    if kind == "any":
        shots = rng.choice([1, 1, 2, 5, 10, 20, 20], classes)
    elif kind == "by share":  # as when the first rows of a table are labelled
        shares = 0.95 * rng.dirichlet(np.full(classes, rng.choice([0.3, 1.0]))) + 0.05 / classes
        shots = rng.multinomial(max(shots.sum(), rng.choice([20, 100])), shares).clip(min=1)
        shape["shares"] = shares[:-1].tolist()
    if kind != "by share" and rng.random() < 0.2:
        shape["shares"] = [0.8]
    shrink = min(1, min(_MOST_EXAMPLES, affordable) / shots.sum())
    shape["shots"] = (shots * shrink).astype(int).clip(1, sizes[-classes] // 2).tolist()
    size = int(max(rng.choice([10, 50, 150, 150, 150, 350]), rng.choice([2, 5]) * classes))
    size = min(size, _MOST_PILE, max(affordable, 20))
    shape["queries"] = size if pile == "queries" else 80
    shape["pile"] = size if pile == "separate" else 0
    shape["off_topic"] = size // 2 if pile != "none" and rng.random() < 0.15 else 0
    return shape


def _episode(rng: np.random.Generator, counts: WordCounts, task: Task, pile: str) -> Episode:
    labels, answers, n_classes = task.example_labels, task.query_labels, task.n_classes
    # Odd tasks are useful only where there are enough examples to tell that they are odd.
    chance = rng.random() if len(labels) >= 4 * n_classes else 1
    if chance < 0.08 and n_classes > 3:  # classes that are mixtures of topics
        n_classes //= 2
        labels, answers = labels % n_classes, answers % n_classes
    elif chance < 0.14:  # labels that the words do not tell
        labels = rng.permutation(labels)
    rows = [task.example_rows, task.pile_rows, *([task.query_rows] if pile == "queries" else [])]
    examples = Examples(counts.take(np.concatenate(rows)), labels, n_classes)
    return Episode(examples, counts.take(task.query_rows), answers)
