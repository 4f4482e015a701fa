"""Predict unseen documents with 10 classes × 8 examples, on the first call of a fresh process."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl

from benchmarks.clock import Clock
from benchmarks.documents import LONG, SHORT, Job, grown_to, save_job, shuffled, take_examples
from benchmarks.harness import Bench, Result
from benchmarks.peers import TFIDF_SVM, tfidf_svm
from fewlabel import FewShotClassifier


def run(bench: Bench) -> Iterator[Result]:
    size, model, against_fasttext = bench.size(100_000), bench.scratch / "model", []
    call = partial(bench.call, repeats=bench.size(3))
    for length, corpora in ("short", SHORT), ("long", LONG):
        examples, rest = take_examples(shuffled(bench, *corpora), corpora[0], 10, 8)
        queries = grown_to(rest, size)
        job = save_job(bench.scratch / f"{length}.parquet", examples, queries)
        FewShotClassifier().fit(examples["text"], examples["label"]).save(model)
        megabytes = queries["text"].str.len_bytes().sum() / 1e6
        work = f"Python: predict {size:,} {length} documents ({megabytes:.0f} MB)"
        ours = call(with_fewlabel, job, model)
        yield Result(work, ours, TFIDF_SVM, call(with_svm, job))
        against_fasttext.append((work, ours, job))
    for work, ours, job in against_fasttext:  # last, as it needs the peers' environment
        yield Result(work, ours, "fastText", call(with_fasttext, job, in_peers=True))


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
