"""How near `count` comes, and how often its intervals hold the truth.

The error is the share of a table's rows that would have to change class to make the counts right.
"""

from collections.abc import Iterator
from importlib.util import find_spec
from itertools import product

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from benchmarks.clock import Clock
from benchmarks.harness import Bench, Result, Unavailable
from benchmarks.spreadsheets import Sheet, Sources, measured, save, sheets, skewed, sources
from fewlabel.assess.census import Rows, count_by_model, count_by_sample
from fewlabel.assess.review import text_vectors
from fewlabel.assess.sample import count_unlabelled
from fewlabel.study.tasks import STRAY

_SHOTS, _CLASSES, _ROWS, _SAMPLE = (4, 16), (3, 6), 400, 50
_STRENGTHS = (1, 10, 100, 1_000)  # of the peers' logistic regression; the best one counts


def run(bench: Bench) -> Iterator[Result]:
    if find_spec("quapy") is None:
        raise Unavailable("QuaPy is missing; run this case under `uv run --with quapy`")
    given, count = sources(bench), bench.size(4)
    peers = {}
    for method in ("ACC", "EMQ"):
        cost, peer = measured(bench, by_quapy, given, count, method)
        error = min(map(_error, peer.partition_by("strength")))
        peers[method] = f"QuaPy's {method}: error {error:.1%}", cost
    ours, found = measured(bench, by_model, given, count, "skewed", False)
    yield Result(f"Count by a model saved without a pile: {_beside(found)}", ours, *peers["ACC"])
    skew, found = measured(bench, by_model, given, count, "skewed", True)
    yield Result(f"Count with the table as the pile: {_beside(found)}", skew, *peers["EMQ"])
    for kind in "even", "a third strays":
        ours, found = measured(bench, by_model, given, bench.size(1), kind, True)
        yield Result(f"The same, {kind}: {_beside(found)}", ours, "skewed", skew)

    ours, found = measured(bench, by_sample, given, bench.size(8), True)
    theirs, alone = measured(bench, by_sample, given, bench.size(8), False)
    work = f"Count with {_SAMPLE} random rows labelled: {_summary(found)}"
    yield Result(work, ours, f"those labels alone: {_summary(alone)}", theirs)


def by_model(clock: Clock, path: str, given: Sources, count: int, kind: str, pile: bool) -> None:
    records = []
    for sheet in _tables(given, count, kind):
        first = sheet.n_first
        texts = sheet.texts[first:]
        with clock:
            model = sheet.learn(sheet.texts[:first], sheet.labels[:first], texts if pile else None)
            counts = count_by_model(model, [Rows(texts)])
        predicted = np.append(model.chosen(texts).sum(axis=0), 0)
        records += _records(counts.with_columns(predicted=predicted), sheet)
    save(path, records)


def by_quapy(clock: Clock, path: str, given: Sources, count: int, method: str) -> None:
    from quapy.method.aggregative import ACC, EMQ

    records = []
    for sheet in _tables(given, count, "skewed"):
        first, vectors = sheet.n_first, text_vectors(sheet.texts)
        for strength in _STRENGTHS:
            classifier = LogisticRegression(alpha=1 / strength, max_iter=1_000)
            peer = ACC(classifier, val_split=min(_SHOTS)) if method == "ACC" else EMQ(classifier)
            with clock:
                shares = peer.fit(vectors[:first], sheet.labels[:first]).predict(vectors[first:])
            counts = pl.DataFrame({"count": shares * (len(vectors) - first)})
            records += _records(counts.with_columns(strength=strength), sheet)
    save(path, records)


def by_sample(clock: Clock, path: str, given: Sources, count: int, ours: bool) -> None:
    records = []
    for sheet in sheets(given, count, queries=_ROWS, **skewed(4)):
        texts, labels = sheet.texts[sheet.n_first :], sheet.labels[sheet.n_first :][:_SAMPLE]
        labelled, rest = Rows(texts[:_SAMPLE]), texts[_SAMPLE:]
        with clock:
            if ours:
                counts = count_by_sample(
                    labelled, labels.tolist(), [Rows(rest)], rest, sheet.learn, sheet.classes
                )
            else:
                counts = _wilson(np.bincount(labels, minlength=len(sheet.classes)), len(texts))
        records += _records(counts, sheet)
    save(path, records)


def _wilson(found: np.ndarray, rows: int) -> pl.DataFrame:
    """The labelled rows, and Wilson's interval for the others, with no trust in a model."""
    members = np.eye(len(found)).repeat(found, axis=0)
    rest = count_unlabelled(members, members, found, rows - _SAMPLE, weight=0)
    return pl.DataFrame({name: part + found for name, part in rest._asdict().items()})


def _tables(given: Sources, count: int, kind: str) -> Iterator[Sheet]:
    for shots, classes in product(_SHOTS, _CLASSES):
        changes = {"even": {"shares": [1 / classes]}, "a third strays": {"strays": 1 / 3}}
        shape = skewed(classes) | changes.get(kind, {})
        yield from sheets(given, count, shots=shots, queries=_ROWS, **shape)


def _records(counts: pl.DataFrame, sheet: Sheet) -> list[dict]:
    """Each class's line with its truth. What the lines leave of the rows fits no class."""
    labels = sheet.labels[sheet.n_first :]
    truth = np.bincount(labels[labels != STRAY], minlength=len(sheet.classes))
    lines = counts[: len(truth)].with_columns(truth=truth, rows=len(labels))
    return lines.with_columns(first=np.arange(len(truth)) == 0).to_dicts()


def _error(records: pl.DataFrame, column: str = "count") -> float:
    off = (pl.col("truth") - pl.col(column)) / pl.col("rows")
    tables = records.group_by(pl.col("first").cum_sum()).agg(off.abs().sum() + off.sum().abs())
    return tables["truth"].sum() / len(tables) / 2


def _beside(records: pl.DataFrame) -> str:
    return f"{_summary(records)} (counting its predictions: {_error(records, 'predicted'):.1%})"


def _summary(records: pl.DataFrame) -> str:
    held = records.select(pl.col("truth").is_between("low", "high").mean()).item()
    width = ((records["high"] - records["low"]) / records["rows"]).mean()
    return (
        f"error {_error(records):.1%}; {held:.1%} of {len(records)} intervals hold the truth, "
        f"and span {width:.1%} of the rows"
    )
