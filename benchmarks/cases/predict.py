"""Predict unseen documents with 10 classes × 8 examples, on the first call of a fresh process."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.clock import Clock
from benchmarks.documents import (
    LONG,
    MIXED,
    SHORT,
    Job,
    grown_to,
    save_job,
    shuffled,
    take_examples,
)
from benchmarks.harness import Bench, Result
from benchmarks.peers import TFIDF_SVM, tfidf_svm
from fewlabel import FewShotClassifier

_KINDS = {
    "short documents": SHORT,
    "long documents": LONG,
    "documents with a large vocabulary": MIXED,
}


def run(bench: Bench) -> Iterator[Result]:
    size, model, against_fasttext = bench.size(100_000), bench.scratch / "model", []
    call = partial(bench.call, repeats=bench.size(3))
    for kind, corpora in _KINDS.items():
        examples, rest = take_examples(shuffled(bench, *corpora), corpora[0], 10, 8)
        queries = grown_to(rest, size)
        job = save_job(bench.scratch / f"{corpora[0]}.parquet", examples, queries)
        FewShotClassifier().fit(examples["text"], examples["label"]).save(model)
        megabytes = queries["text"].str.len_bytes().sum() / 1e6
        work = f"Python: predict {size:,} {kind} ({megabytes:.0f} MB)"
        ours = call(with_fewlabel, job, model)
        yield Result(work, ours, TFIDF_SVM, call(with_svm, job))
        against_fasttext.append((work, ours, job))
        if corpora is SHORT:
            n = bench.size(2_000)
            work = f"Python: predict one text, the median of {n:,} new ones"
            theirs = call(one_by_one, job, None, n)
            yield Result(work, call(one_by_one, job, model, n), TFIDF_SVM, theirs)
            yield _several_labels(bench, job, size)
    for work, ours, job in against_fasttext:  # last, as it needs the peers' environment
        yield Result(work, ours, "fastText", call(with_fasttext, job, in_peers=True))


def _several_labels(bench: Bench, job: Path, size: int) -> Result:
    examples, _ = take_examples(shuffled(bench, "clinc150"), "clinc150", 50, 8)
    labels, costs = examples["label"].to_list(), []
    for given in [[label] for label in labels], labels:
        FewShotClassifier().fit(examples["text"], given).save(model := bench.scratch / "fifty")
        costs.append(bench.call(without_accuracy, job, model, repeats=bench.size(3)))
    work = f"Python: predict any of 50 labels for {size:,} short documents"
    return Result(work, costs[0], "itself, for one label of the 50", costs[1])


def one_by_one(clock: Clock, path: str, saved: str | None, n: int) -> None:
    """As a server that has just started: most of these texts have a word that it has not met."""
    job = Job(path)
    model = FewShotClassifier.load(saved) if saved else tfidf_svm().fit(job.texts, job.labels)
    for text in job.queries[:n]:
        with clock:
            model.predict([text])


def without_accuracy(clock: Clock, path: str, model: str) -> None:
    job = Job(path)
    with clock:
        FewShotClassifier.load(model).predict(job.queries)


def with_fewlabel(clock: Clock, path: str, model: str) -> float | None:
    job = Job(path)
    with clock:  # with the loading, so that no preparation can hide there
        predicted = FewShotClassifier.load(model).predict(job.queries)
    return job.accuracy(predicted)


def with_svm(clock: Clock, path: str) -> float | None:
    job = Job(path)
    model = tfidf_svm().fit(job.texts, job.labels)
    with clock:
        predicted = model.predict(job.queries)
    return job.accuracy(predicted)


def with_fasttext(clock: Clock, path: str) -> float | None:
    """At its fastest: whole words only, and no more cleaning than it must have."""
    from fewlabel.study.default_g.peers.fasttext_peer import predict, train

    def lines(texts: list[str]) -> list[str]:
        return [text.lower().replace("\n", " ") for text in texts]

    job = Job(path)
    classes, labels = np.unique(job.labels, return_inverse=True)
    model = train(pl.Series(lines(job.texts)), labels, rate=1.0, grams=False)
    with clock:
        predicted = predict(model, lines(job.queries))
    return job.accuracy(classes[predicted])
