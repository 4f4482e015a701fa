"""Draw and store the training, holdout and test tasks of one experiment."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.corpus import SPLITS, in_split, load_corpus
from fewlabel.study.tasks import Task, even_tasks, save_tasks


def sample_tasks(
    corpus: Path,
    tasks: Path,
    experiment: str,
    name: str,
    seed: int,
    classes: int,
    queries: int,
    shots: list[int],
    counts: dict[str, int],
) -> None:
    """Store a set "SPLIT SHOTS" for each split and each size that the corpus can serve.

    In Table 1, `name` is the category that only the test tasks come from.
    """
    documents = load_corpus(corpus)
    parts = {split: in_split(documents, split) for split in SPLITS}
    if experiment == "table1":
        parts = _leave_out(parts, name)

    def draw(split: str, size: int) -> list[Task]:
        stream = (seed, "paper", experiment, name, split, size)
        drawn = even_tasks(
            parts[split], counts[split], stream, classes=classes, shots=size, queries=queries
        )
        return [with_one_query(task) for task in drawn] if split == "train" else drawn

    smallest, *larger = sorted(shots)
    sets = {f"{split} {smallest}": draw(split, smallest) for split in SPLITS}
    for size in larger:
        try:
            drawn = {split: draw(split, size) for split in SPLITS}
        except InputError:
            break
        # Fewer classes would make a task easier, and the curve would rise for that reason.
        if _fewest_classes(drawn["test"]) < _fewest_classes(sets[f"test {smallest}"]):
            break
        sets |= {f"{split} {size}": listed for split, listed in drawn.items()}
    save_tasks(sets, tasks)


def _leave_out(parts: dict[str, pl.DataFrame], category: str) -> dict[str, pl.DataFrame]:
    known = parts["test"]["group"].unique().sort().to_list()
    if category not in known or len(known) < 2:
        raise InputError(
            f"Table 1 needs the category {category} and another, but the corpus has {known}; "
            "correct paper.table1 in the config"
        )
    chosen = pl.col("group") == category
    return {split: part.filter(chosen == (split == "test")) for split, part in parts.items()}


def with_one_query(task: Task) -> Task:
    """Queries are in random order, so the first is a document of a random class."""
    return replace(task, query_rows=task.query_rows[:1], query_labels=task.query_labels[:1])


def _fewest_classes(tasks: list[Task]) -> int:
    return min(task.n_classes for task in tasks)
