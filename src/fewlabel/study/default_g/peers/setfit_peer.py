"""SetFit by its library's standard recipe."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from tempfile import TemporaryDirectory

import numpy as np
import torch
from datasets import Dataset
from setfit import SetFitModel, Trainer, TrainingArguments

from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.trials import Corpus, Trial

_pretrained = cache(SetFitModel.from_pretrained)


def fine_tuned(corpus: Corpus, trial: Trial, encoder: str, bfloat16: bool) -> Answer:
    task, model = trial.task, deepcopy(_pretrained(encoder))
    texts, queries = (
        corpus.texts.gather(r).to_list() for r in (task.example_rows, task.query_rows)
    )
    # Cached casts would hide each step's update from the next.
    with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16, cache_enabled=False):
        return Answer(fit_and_label(model, texts, task.example_labels, queries))


def fit_and_label(
    model: SetFitModel, texts: Sequence[str], labels: np.ndarray, queries: Sequence[str]
) -> np.ndarray:
    """Fine-tune `model` in place, and label the queries."""
    with TemporaryDirectory() as folder:
        quiet = {"save_strategy": "no", "report_to": "none", "show_progress_bar": False}
        examples = Dataset.from_dict({"text": texts, "label": labels.tolist()})
        Trainer(model, TrainingArguments(folder, **quiet), train_dataset=examples).train()
    return np.asarray(model.predict(queries, as_numpy=True, show_progress_bar=False))
