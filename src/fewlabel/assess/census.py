"""A table's rows in each class and group: the given labels, plus an estimate for the blank rows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from fewlabel.assess.folds import random_folds, spread
from fewlabel.assess.sample import count_unlabelled, trust
from fewlabel.transfer.counts import Counts, Tally
from fewlabel.transfer.fitting import fit_model
from fewlabel.transfer.model import Model

_SEED, _ROWS_FOR_ALL_MODELS = 0, 2_000
_MOST_PILE = 500  # the pile is most of a fit's cost, and the interval holds with any model


class Rows(NamedTuple):
    texts: pl.Series
    groups: pl.Series | None = None  # None puts them all in the group ""


def count_by_model(
    model: Model,
    blank: Iterable[Rows],
    labelled: Rows | None = None,
    labels: Iterable[Any] = (),
) -> pl.DataFrame:
    """`group`, `label`, `count`, `low` and `high`. The label is null for rows that fit no class.

    `blank` gives the unlabelled rows in chunks. With several labels, each of `labels` is a list.
    """
    groups, tally = _Groups(), Tally(model.shares, model.class_sizes, model.several)
    for chunk in blank:
        if len(chunk.texts):
            answers = model.answer(chunk.texts)
            tally.add(answers.probabilities, answers.stray, groups.numbers(chunk))
    learned = model.classes.tolist()
    classes, members = _members(labels, learned, model.several)
    in_group = np.zeros(0, int) if labelled is None else groups.numbers(labelled)

    def estimate(group: int) -> Counts:
        # A saved model has nothing to say about a label that it never learned.
        unlearned = [len(learned)] * (len(classes) - len(learned))
        return Counts(*(np.insert(part, unlearned, 0) for part in tally.counts(group)))

    return groups.table(classes, members, in_group, estimate)


def count_by_sample(
    labelled: Rows,
    labels: list[Any],
    blank: Iterable[Rows],
    pile: pl.Series,
    fit: Callable[..., Model] = fit_model,
    classes: Iterable[Any] = (),
    multi_label: bool = False,
) -> pl.DataFrame:
    """As `count_by_model`, where the labelled rows are a random sample of the table.

    `fit` takes texts, labels and a pile. `classes` names any that the sample may have missed.
    """
    classes, members = _members(labels, list(classes), multi_label)
    columns = [*classes, None]
    predicted = np.zeros(members.shape)
    pile = pile.head(_MOST_PILE)
    models = []  # each with its share of the sample
    for fold in random_folds(labelled.texts):
        if members[fold.train, :-1].any(axis=0).sum() < 2:
            continue  # no model; predicting 0 for every row is as unbiased as any other guess
        hidden = labelled.texts.gather(fold.test)
        taught = [labels[row] for row in fold.train]
        model = fit(labelled.texts.gather(fold.train), taught, pl.concat([pile, hidden]))
        predicted[fold.test] = spread(model.probabilities(hidden), model.classes, columns)
        models.append((model, len(hidden) / len(labels)))

    groups = _Groups()
    sums: dict[int, np.ndarray] = defaultdict(lambda: np.zeros(len(columns)))
    rows: dict[int, int] = defaultdict(int)
    rng = np.random.default_rng(_SEED)
    for chunk in blank:
        first = max(_ROWS_FOR_ALL_MODELS - sum(rows.values()), 0)
        chances = _mixed(models, chunk.texts, columns, first, rng)
        numbers = groups.numbers(chunk)
        for group in np.unique(numbers).tolist():
            sums[group] += chances[numbers == group].sum(axis=0)
            rows[group] += int((numbers == group).sum())
    in_group, weight = groups.numbers(labelled), trust(members, predicted)

    def estimate(group: int) -> Counts:
        own = in_group == group
        return count_unlabelled(members[own], predicted[own], sums[group], rows[group], weight)

    return groups.table(classes, members, in_group, estimate)


def _mixed(
    models: list[tuple[Model, float]],
    texts: pl.Series,
    columns: list[Any],
    first: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """The models' probabilities, weighted by their shares, for the `first` texts.

    Each later text asks one model, drawn by its share. Over many texts the sum is the same.
    """
    chances, is_first = np.zeros((len(texts), len(columns))), np.arange(len(texts)) < first
    drawn = np.searchsorted(np.cumsum([share for _, share in models]), rng.random(len(texts)))
    for number, (model, share) in enumerate(models):
        if (asked := is_first | (drawn == number)).any():
            found = spread(model.probabilities(texts.filter(asked)), model.classes, columns)
            chances[asked] += np.where(is_first[asked], share, 1)[:, None] * found
    return chances


def in_whole_rows(counts: pl.DataFrame, sizes: Mapping[str, int], several: bool) -> pl.DataFrame:
    """With whole counts, and each one's `share` of its group's rows.

    With one label a text, the largest remainders go up, so that a group's counts add up to it.
    """
    rows = pl.col("group").replace_strict(dict(sizes), default=0, return_dtype=pl.Int64)
    count = pl.col("count").cast(pl.Float64).round(6)
    turn = (count % 1).rank("ordinal", descending=True).over("group")
    goes_up = (turn <= rows - count.floor().sum().over("group")) & (count % 1 > 0)
    whole = (count.round() if several else count.floor() + goes_up).cast(pl.Int64)
    bounds = pl.col("low", "high").cast(pl.Int64)
    return counts.with_columns(bounds, count=whole, share=(whole / rows).fill_nan(0).round(4))


def _members(
    labels: Iterable[Any], known: list[Any], multi_label: bool
) -> tuple[list[Any], np.ndarray]:
    """The known classes and then any others; and rows × those, with a last column for none."""
    lists = [each if multi_label else [each] for each in labels]
    place = {str(label): number for number, label in enumerate(known)}
    others = sorted({label for each in lists for label in each if str(label) not in place})
    place |= {str(label): number for number, label in enumerate(others, len(known))}
    members = np.zeros((len(lists), len(place) + 1), np.float32)
    for row, each in enumerate(lists):
        members[row, [place[str(label)] for label in each] or -1] = 1
    return [*known, *others], members


class _Groups:
    """Numbers the groups as they appear."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def numbers(self, rows: Rows) -> np.ndarray:
        names = [""] * len(rows.texts) if rows.groups is None else rows.groups.fill_null("")
        return np.array([self._numbers.setdefault(name, len(self._numbers)) for name in names], int)

    def table(
        self,
        classes: list[Any],
        members: np.ndarray,
        in_group: np.ndarray,
        estimate: Callable[[int], Counts],
    ) -> pl.DataFrame:
        lines = []
        for name, group in sorted(self._numbers.items()) or [("", 0)]:
            given = members[in_group == group].sum(axis=0, dtype=int)
            parts = ((part + given).tolist() for part in estimate(group))
            lines += [
                (name, *line) for line in zip([*map(str, classes), None], *parts, strict=True)
            ]
        return pl.DataFrame(lines, ["group", "label", *Counts._fields], orient="row")
