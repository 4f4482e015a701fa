"""Fit many examples, many classes, and many labels a text."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from benchmarks.clock import Clock
from benchmarks.documents import SHORT, Job, grown_to, save_job, shuffled
from benchmarks.harness import Bench, Cost, Result
from benchmarks.peers import TFIDF_SVM, tfidf_svm
from fewlabel import FewShotClassifier

_HELD_OUT = 2_000
_SIZES = (499, 501, 1_000, 2_499, 2_501, 8_000)
_LABELS = 50


def run(bench: Bench) -> Iterator[Result]:
    path, repeats = bench.scratch / "job.parquet", bench.size(3)

    def cost(way: str) -> Cost:
        return bench.call(fit, path, way, repeats=repeats)

    def work(examples: pl.DataFrame) -> str:
        return (
            f"Python: fit {len(examples):,} documents in {examples['label'].n_unique():,} classes"
        )

    documents = shuffled(bench, "clinc150")
    examples = grown_to(documents[_HELD_OUT:], bench.size(50_000, least=300))
    save_job(path, examples, documents[:_HELD_OUT])
    yield Result(work(examples), cost("ours"), TFIDF_SVM, cost("peer"))

    examples = in_pairs(shuffled(bench, *SHORT), bench.size(1_000, least=10))
    save_job(path, examples, examples.clear())
    yield Result(work(examples), cost("ours"), TFIDF_SVM, cost("peer"))

    documents, repeats = shuffled(bench, "stackoverflow"), 1
    for size in _SIZES:
        examples = documents[_HELD_OUT:].head(bench.size(size, least=40))
        save_job(path, examples, documents[: bench.size(_HELD_OUT, least=40)])
        alone = cost("ours")
        yield Result(work(examples), alone, TFIDF_SVM, cost("peer"))
        yield Result(f"{work(examples)}, with a pile", cost("pile"), "itself without one", alone)

    documents = shuffled(bench, "clinc150")
    some = documents["label"].unique(maintain_order=True).head(_LABELS).to_list()
    examples = documents.filter(pl.col("label").is_in(some)).head(bench.size(1_000, least=200))
    save_job(path, examples, grown_to(documents, bench.size(100_000, least=100)))
    for timed, doing in ("fit", work(examples)), ("predict", "Python: predict with that model"):
        several, one = (bench.call(with_labels, path, each, timed) for each in (True, False))
        yield Result(f"{doing}, with several labels a text", several, "itself with one", one)


def in_pairs(documents: pl.DataFrame, classes: int) -> pl.DataFrame:
    """Two examples a class. No corpus has so many classes, so each real one gives several."""
    pair = pl.int_range(pl.len()).over("corpus", "label") // 2
    ordered = documents.with_columns(pair=pair).sort("pair", "corpus", "label").head(2 * classes)
    codes = (pl.int_range(pl.len()) // 2).cast(pl.String)
    return ordered.drop("pair").with_columns(label=codes)


def fit(clock: Clock, path: str, way: str) -> float | None:
    job, model = Job(path), tfidf_svm() if way == "peer" else FewShotClassifier()
    model.fit(["one text", "another"], [0, 1])  # loads what it needs
    with clock:
        model.fit(job.texts, job.labels, **({"unlabeled": job.queries} if way == "pile" else {}))
    return job.accuracy(model.predict(job.queries)) if job.queries else None


def with_labels(clock: Clock, path: str, several: bool, timed: str) -> None:
    job, model = Job(path), FewShotClassifier().fit(["one text", "another"], [0, 1])
    classes, numbers = np.unique(job.labels, return_inverse=True)
    labels = np.eye(len(classes), dtype=int)[numbers] if several else numbers
    if timed == "predict":
        model.fit(job.texts, labels)
    with clock:
        model.predict(job.queries) if timed == "predict" else model.fit(job.texts, labels)
