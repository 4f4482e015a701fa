"""FewShotClassifier as a method, through the calls that its users make."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from fewlabel import FewShotClassifier
from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.trials import Corpus, Trial


def classifier(
    corpus: Corpus,
    trial: Trial,
    g: str | Mapping[str, str],
    unlabelled: Sequence[str] = (),
    **options: Any,
) -> Answer:
    """`g` may differ by language. `unlabelled` lists any of "query" and "pile"."""
    task, gather = trial.task, corpus.texts.gather
    if not isinstance(g, str):
        g = g[task.group]
    rows = [getattr(task, f"{part}_rows") for part in unlabelled]
    pile, queries = gather(np.concatenate(rows)) if rows else None, gather(task.query_rows)
    model = FewShotClassifier(g=g, **options)
    model.fit(gather(task.example_rows), task.example_labels, unlabeled=pile)
    probabilities, confidence = model.predict_proba(queries), partial(model.confidence, queries)
    return Answer(probabilities.argmax(axis=1), probabilities, probabilities, confidence)
