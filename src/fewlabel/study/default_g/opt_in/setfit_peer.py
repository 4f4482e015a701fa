"""SetFit by its library's standard recipe."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
import torch
from datasets import Dataset
from setfit import SetFitModel, Trainer, TrainingArguments

from fewlabel.study.default_g.methods import SETFIT
from fewlabel.study.default_g.trials import load_trials
from fewlabel.study.tables import read_table, write_csv


def fit_and_label(
    model: SetFitModel, texts: Sequence[str], labels: np.ndarray, queries: Sequence[str]
) -> np.ndarray:
    """Fine-tune `model` in place, and label the queries."""
    with TemporaryDirectory() as folder:
        quiet = {"save_strategy": "no", "report_to": "none", "show_progress_bar": False}
        examples = Dataset.from_dict({"text": texts, "label": labels.tolist()})
        Trainer(model, TrainingArguments(folder, **quiet), train_dataset=examples).train()
    return np.asarray(model.predict(queries, as_numpy=True, show_progress_bar=False))


def score(
    documents: list[Path],
    tasks: list[Path],
    table: Path,
    progress: str,
    encoder: str,
    bfloat16: bool,
    shots: int,
    counts: dict[str, int],
) -> None:
    """Score each corpus's first test tasks. A stopped run resumes from the folder `progress`."""
    pending = []
    for files in zip(documents, tasks, strict=True):
        texts, trials = load_trials(*files, ["test"])
        count = counts.get(files[0].stem, counts["default"])
        pending += [(t.number / count, texts, t) for t in trials if t.size == shots][:count]
    rows = []
    for _, texts, trial in sorted(pending, key=lambda entry: entry[0]):
        task, fingerprint = trial.task, trial.fingerprint(texts)
        kept = Path(progress, Path(encoder).name, f"{fingerprint}-{16 if bfloat16 else 32}.csv")
        if not kept.exists():
            # Cached casts would hide each step's update from the next.
            with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16, cache_enabled=False):
                predicted = fit_and_label(
                    SetFitModel.from_pretrained(encoder),
                    texts.gather(task.example_rows).to_list(),
                    task.example_labels,
                    texts.gather(task.query_rows).to_list(),
                )
            write_csv(pl.DataFrame({"score": [trial.accuracy(predicted)]}), kept)
        found = {"fingerprint": fingerprint, SETFIT: read_table(kept).item()}
        rows.append(trial.key() | found)
    write_csv(pl.DataFrame(rows).sort("corpus", "task"), table)
