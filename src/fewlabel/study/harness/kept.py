"""Per-task accuracies of the slow methods, committed so that the default run can pair with them."""

import hashlib
import json
from pathlib import Path

import polars as pl

from fewlabel.study.harness.tabulate import load_choices, load_measure
from fewlabel.study.harness.trials import load_trials
from fewlabel.study.tables import read_table, write_table

_KEPT_KEY = ["corpus", "group", "kind", "shots", "task", "fingerprint"]


def keep_scores(scores: list[Path], documents: list[Path], tasks: list[Path], table: Path) -> None:
    """Write a row for each test task, with a column for each method."""
    found, current = load_measure(scores), _fingerprints(documents, tasks)
    found = found.join(current, on=current.columns[:-1], maintain_order="left")
    write_table(found.pivot("method", index=_KEPT_KEY, values="score"), table)


def keep_settings(choices: list[Path], table: Path) -> None:
    write_table(load_choices(choices).drop("experiment", "seed", "case"), table)


def fresh_scores(tables: list[Path], documents: list[Path], tasks: list[Path]) -> pl.DataFrame:
    """Kept scores in the long format, less those of tasks that are no longer the same."""
    current = _fingerprints(documents, tasks)
    return pl.concat(
        read_table(path)
        .cast({"fingerprint": pl.String})
        .unpivot(index=_KEPT_KEY, variable_name="method", value_name="score")
        .join(current, on=_KEPT_KEY, maintain_order="left")
        .drop("fingerprint")
        for path in tables
    )


def _fingerprints(documents: list[Path], tasks: list[Path]) -> pl.DataFrame:
    """A test task's fingerprint changes with any of its examples, queries or labels."""
    rows = []
    for files in zip(documents, tasks, strict=True):
        corpus, trials = load_trials(*files, ["test"])
        for trial in trials:
            task = trial.task
            parts = [corpus.texts.gather(r).to_list() for r in (task.example_rows, task.query_rows)]
            parts += [task.example_labels.tolist(), task.query_labels.tolist()]
            digest = hashlib.sha256(json.dumps(parts).encode()).hexdigest()
            rows.append({"corpus": files[0].stem, **trial.key(), "fingerprint": digest[:10]})
    return pl.DataFrame(rows)
