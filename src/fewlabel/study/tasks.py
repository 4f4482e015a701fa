"""Few-shot tasks drawn from a corpus.

Each task has a random stream of its own, so the first n of a longer list are the n-task list.
Tasks take the corpus's groups in turn.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.seeds import Seed, seeded

STRAY = -1  # the label of a document that fits no class of its task
_CONCENTRATION = 2.0  # of the Dirichlet distribution that uneven class shares come from


@dataclass(frozen=True, eq=False)
class Task:
    """Rows of a corpus, none of them twice. A label is a place in `classes`."""

    group: str
    classes: tuple[str, ...]
    example_rows: np.ndarray
    example_labels: np.ndarray
    query_rows: np.ndarray
    query_labels: np.ndarray
    pile_rows: np.ndarray  # unlabelled text other than the queries; may be empty
    pile_labels: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))  # for training

    @property
    def n_classes(self) -> int:
        return len(self.classes)


def even_tasks(
    corpus: pl.DataFrame,
    count: int,
    seed: Seed,
    *,
    classes: int = 10,
    shots: int = 2,
    queries: int = 10,
) -> list[Task]:
    """Do and Ng's tasks: `shots` examples of each class, and as many `queries` for each.

    A task has fewer classes or queries only when the corpus has no more. Every class has the
    same number of queries, so accuracy on them estimates accuracy on one random class's document.
    """
    tasks = []
    for rng, group, members in _draw_classes(corpus, count, seed, [shots] * classes):
        each = min(queries, *(len(rows) - shots for rows in members.values()))
        sizes = np.full((3, len(members)), [[shots], [each], [0]])
        tasks.append(_deal(rng, group, members, sizes))
    return tasks


def uneven_tasks(
    corpus: pl.DataFrame,
    count: int,
    seed: Seed,
    *,
    classes: int = 10,
    shots: int | Sequence[int] = 2,
    queries: int = 150,
    pile: int = 0,
    shares: Sequence[float] | None = None,
) -> list[Task]:
    """Tasks with up to `classes` classes whose shares of the queries and of the pile differ.

    `shots` may give a number for each class, and then says how many classes there are. `shares`
    gives the first classes' shares, and the others divide the rest evenly: `[0.8]` makes one class
    80%. Given shares are kept, with fewer documents if need be. Without them the shares are random,
    and a class that runs out gives what it has.
    """
    shot_list = [shots] * classes if isinstance(shots, int) else list(shots)
    tasks = []
    for rng, group, members in _draw_classes(corpus, count, seed, shot_list):
        examples = np.array(shot_list[: len(members)])
        spare = np.array([len(rows) for rows in members.values()]) - examples
        if shares is None:
            drawn = rng.dirichlet(np.full(len(members), _CONCENTRATION))
            totals = np.minimum(rng.multinomial(queries + pile, drawn), spare)
        else:
            totals = _apportion(shares, queries + pile, spare)
        piled = totals * pile // (queries + pile)
        sizes = np.array([examples, totals - piled, piled])
        tasks.append(_deal(rng, group, members, sizes))
    return tasks


def _draw_classes(
    corpus: pl.DataFrame, count: int, seed: Seed, shots: list[int]
) -> Iterator[tuple[np.random.Generator, str, dict[str, np.ndarray]]]:
    """For each task: its random stream, its group, and the rows of each of its classes."""
    pools: dict[str, list[tuple[str, np.ndarray]]] = {}
    by_class = corpus.drop_nulls("label").group_by("group", "label").agg(pl.col("row").sort())
    for group, label, rows in by_class.sort("group", "label").iter_rows():
        if len(rows) > max(shots):
            pools.setdefault(group, []).append((label, np.array(rows, np.int64)))
    groups = [group for group, pool in pools.items() if len(pool) >= 2]
    if not groups:
        names = ", ".join(corpus["group"].unique().sort())
        raise InputError(
            f"no two classes of {names} have the {max(shots) + 1} documents that a task needs; "
            "add documents, or ask for fewer examples a class"
        )
    for number in range(count):
        rng, group = seeded(seed, number), groups[number % len(groups)]
        chosen = rng.permutation(len(pools[group]))[: len(shots)]
        yield rng, group, dict(pools[group][place] for place in chosen)


def _apportion(first_shares: Sequence[float], total: int, spare: np.ndarray) -> np.ndarray:
    others = len(spare) - len(first_shares)
    shares = np.array([*first_shares, *[(1 - sum(first_shares)) / max(others, 1)] * others])
    if others < 0 or shares.min() <= 0:
        raise InputError(f"the shares {list(first_shares)} do not fit {len(spare)} classes")
    shares /= shares.sum()
    total = min(total, int((spare / shares).min()))
    edges = np.round(np.cumsum(shares) * total).astype(int)
    return np.minimum(np.diff(edges, prepend=0), spare)


def _deal(
    rng: np.random.Generator,
    group: str,
    members: dict[str, np.ndarray],
    sizes: np.ndarray,
) -> Task:
    """`sizes` has a column for each class, and rows for examples, queries and pile."""
    hands = [
        np.split(rng.choice(rows, size.sum(), replace=False), np.cumsum(size[:2]))
        for rows, size in zip(members.values(), sizes.T, strict=True)
    ]
    examples, queries, pile = (np.concatenate(part) for part in zip(*hands, strict=True))
    labels = [np.repeat(np.arange(len(members)), size) for size in sizes]
    order = rng.permutation(len(queries))  # a query's place must not tell its class
    pile, pile_labels = np.array([pile, labels[2]])[:, rng.permutation(len(pile))]
    return Task(
        group,
        tuple(members),
        examples,
        labels[0],
        queries[order],
        labels[1][order],
        pile,
        pile_labels,
    )
