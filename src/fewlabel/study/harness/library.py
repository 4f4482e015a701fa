"""FewShotClassifier as a method, fitted on raw texts as its users fit it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from fewlabel import FewShotClassifier
from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.naming import NAMINGS
from fewlabel.study.harness.trials import Corpus, Trial

_COPIES = ("{text}", "Re: {text}", "{text} (ref. 70{number:03})", "{text} Thanks")


def classifier(
    corpus: Corpus,
    trial: Trial,
    g: str | Mapping[str, str],
    unlabelled: Sequence[str] = (),
    labels: str | Mapping[str, str] = "numbers",
    **options: Any,
) -> Answer:
    """`g` may differ by language or by seed. `unlabelled` lists any of "query" and "pile".

    `labels` is a key of NAMINGS, and may differ by case.
    """
    naming = NAMINGS[labels if isinstance(labels, str) else labels[trial.case]]
    task, codebook = trial.task, naming(corpus, trial)
    if not isinstance(g, str):
        g = g.get(task.group) or g[str(trial.seed)]
    rows = [getattr(task, f"{part}_rows") for part in unlabelled]
    pile = texts_of(corpus, np.concatenate(rows)) if rows else None
    examples, queries = texts_of(corpus, task.example_rows), texts_of(corpus, task.query_rows)
    names, several = np.array(list(codebook)), task.query_labels.ndim == 2
    if several or examples.is_empty():
        options["codebook"] = codebook
    model = FewShotClassifier(g=g, **options)
    given = task.example_labels if several else names[task.example_labels]
    model.fit(examples, given, unlabeled=pile)
    found = model.model_.answer(queries)  # one pass, where predict and confidence would take two
    if several:
        return Answer(found.chosen.astype(int), None, found.probabilities, found.confidence)
    probabilities = found.probabilities[:, np.searchsorted(model.classes_, names)]
    return Answer(probabilities.argmax(axis=1), probabilities, probabilities, found.confidence)


def texts_of(corpus: Corpus, rows: np.ndarray) -> pl.Series:
    """A row that comes again does so as a form letter does: the same, or with a little added."""
    texts = corpus.texts.gather(rows)
    again = np.flatnonzero(~pl.Series(rows).is_first_distinct().to_numpy())
    copies = [
        _COPIES[number % len(_COPIES)].format(text=text, number=number)
        for number, text in enumerate(texts.gather(again))
    ]
    return texts.scatter(again, copies) if copies else texts
