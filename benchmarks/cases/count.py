"""How near `count` comes on skewed tables, and how often its intervals hold the truth.

The error is the share of a table's rows that would have to change class to make the counts right.
"""

from collections.abc import Iterator
from importlib.util import find_spec

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from benchmarks.clock import Clock
from benchmarks.harness import Bench, Result, Unavailable
from benchmarks.spreadsheets import Sheet, Sources, measured, save, sheets, skewed, sources
from fewlabel.assess.census import Rows, count_by_model, count_by_sample
from fewlabel.assess.review import text_vectors
from fewlabel.assess.sample import count_unlabelled

_SHOTS, _CLASSES, _ROWS, _SAMPLE = (4, 16), (3, 6), 400, 50
_STRENGTHS = (1, 10, 100, 1_000)  # of the peers' logistic regression; the best one counts


def run(bench: Bench) -> Iterator[Result]:
    if find_spec("quapy") is None:
        raise Unavailable("QuaPy is missing; run this case under `uv run --with quapy`")
    given, count = sources(bench), bench.size(4)
    for saved, how in (True, "a model saved without a pile"), (False, "the table as the pile"):
        ours, found = measured(bench, by_model, given, count, saved, True)
        theirs, counted = measured(bench, by_model, given, count, saved, False)
        work = f"Count with {how}: {_summary(found)}"
        yield Result(work, ours, f"counting the predictions: error {_error(counted):.1%}", theirs)
    for method in ("ACC", "EMQ"):
        theirs, peer = measured(bench, by_quapy, given, count, method)
        error = min(map(_error, peer.partition_by("strength")))
        yield Result(work, ours, f"QuaPy's {method}: error {error:.1%}", theirs)

    ours, found = measured(bench, by_sample, given, bench.size(8), True)
    theirs, alone = measured(bench, by_sample, given, bench.size(8), False)
    work = f"Count with {_SAMPLE} random rows labelled: {_summary(found)}"
    yield Result(work, ours, f"those labels alone: {_summary(alone)}", theirs)


def by_model(clock: Clock, path: str, given: Sources, count: int, saved: bool, ours: bool) -> None:
    records = []
    for sheet in _tables(given, count):
        first = sheet.n_first
        texts = sheet.texts[first:]
        with clock:
            model = sheet.learn(sheet.texts[:first], sheet.labels[:first], None if saved else texts)
            if ours:
                counts = count_by_model(model, [Rows(texts)])
            else:
                predicted = model.scores(texts).argmax(axis=1)
                counts = pl.DataFrame(
                    {"count": np.bincount(predicted, minlength=len(model.classes))}
                )
        records += _records(counts, sheet)
    save(path, records)


def by_quapy(clock: Clock, path: str, given: Sources, count: int, method: str) -> None:
    from quapy.method.aggregative import ACC, EMQ

    records = []
    for sheet in _tables(given, count):
        first, vectors = sheet.n_first, text_vectors(sheet.texts)
        for strength in _STRENGTHS:
            classifier = LogisticRegression(C=strength, max_iter=1_000)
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
                ).drop_nulls("label")
            else:
                counts = _wilson(np.bincount(labels, minlength=len(sheet.classes)), len(texts))
        records += _records(counts, sheet)
    save(path, records)


def _wilson(found: np.ndarray, rows: int) -> pl.DataFrame:
    """The labelled rows, and Wilson's interval for the others, with no trust in a model."""
    members = np.eye(len(found)).repeat(found, axis=0)
    rest = count_unlabelled(members, members, found, rows - _SAMPLE, weight=0)
    return pl.DataFrame({name: part + found for name, part in rest._asdict().items()})


def _tables(given: Sources, count: int) -> Iterator[Sheet]:
    for shots in _SHOTS:
        for classes in _CLASSES:
            yield from sheets(given, count, shots=shots, queries=_ROWS, **skewed(classes))


def _records(counts: pl.DataFrame, sheet: Sheet) -> list[dict]:
    """Each class's line with its truth. Rows counted as fitting no class are missed rows."""
    truth = np.bincount(sheet.labels[sheet.n_first :], minlength=len(sheet.classes))
    lines = counts[: len(truth)].with_columns(truth=truth, rows=truth.sum(), classes=len(truth))
    return lines.to_dicts()


def _error(records: pl.DataFrame) -> float:
    missed = (pl.col("truth") - pl.col("count")).clip(0) / pl.col("rows")
    return records.select(missed.sum() / (1 / pl.col("classes")).sum()).item()


def _summary(records: pl.DataFrame) -> str:
    held = records.select(pl.col("truth").is_between("low", "high").mean()).item()
    width = ((records["high"] - records["low"]) / records["rows"]).mean()
    return (
        f"error {_error(records):.1%}; {held:.1%} of {len(records)} intervals hold the truth, "
        f"and span {width:.1%} of the rows"
    )
