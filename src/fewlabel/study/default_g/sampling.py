"""The stored tasks on which the default g meets its peers."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.corpus import in_split, load_corpus
from fewlabel.study.tasks import Task, even_tasks, save_tasks, uneven_tasks


def sample(
    corpus: str,
    documents: Path,
    tasks: Path,
    seed: int,
    counts: dict[str, int],
    shots: list[int],
    classes: int,
    queries: int,
    test_parity: dict[str, int],
    bao: dict[str, Any] | None,
) -> None:
    """Store the sets `test-N`, `holdout-N`, `pile-N` and `bao-N`, for N examples a class.

    A corpus of translations gets `counts` tasks for each language in `test_parity`.
    """
    table = load_corpus(documents)
    sets: dict[str, list[Task]] = {}
    for size in shots:
        with suppress(InputError):  # a small corpus takes part at the sizes that it can fill
            sets |= {
                f"{kind}-{size}": uneven_tasks(
                    pool(table, "holdout" if kind == "holdout" else "test", test_parity),
                    count * max(len(test_parity), 1),
                    (seed, corpus, "fewshot", kind),
                    classes=classes,
                    shots=size,
                    queries=queries,
                    pile=queries if kind == "pile" else 0,
                )
                for kind, count in counts.items()
            }
    if not sets:
        raise InputError(f"no two classes of {corpus} have {min(shots) + 1} documents; add some")
    if bao:
        sets |= _bao_sets(in_split(table, "test"), seed, bao)
    save_tasks(sets, tasks)


def pool(corpus: pl.DataFrame, split: str, test_parity: dict[str, int]) -> pl.DataFrame:
    """The documents for "test" or "holdout" tasks.

    Translations split by sentence id, since a g must have seen a test sentence in no language.
    """
    if not test_parity:
        return in_split(corpus, split)
    parity = pl.col("group").replace_strict(test_parity, default=None)
    tested = pl.col("item").cast(pl.Int64) % 2 == parity
    return corpus.filter(tested if split == "test" else ~tested)


def _bao_sets(corpus: pl.DataFrame, seed: int, bao: dict[str, Any]) -> dict[str, list[Task]]:
    corpus = corpus.filter(pl.col("label").is_in(bao["labels"]))
    if corpus["label"].n_unique() < bao["classes"]:
        return {}
    options = {"classes": bao["classes"], "queries": bao["queries"]}
    return {
        f"bao-{size}": even_tasks(corpus, bao["tasks"], (seed, "bao"), shots=size, **options)
        for size in bao["shots"]
    }
