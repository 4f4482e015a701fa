"""Fit 10 classes × 2 examples and label 150 short texts, against SetFit."""

from collections.abc import Iterator

import numpy as np

from benchmarks.clock import Clock
from benchmarks.documents import Job, save_job, shuffled, take_examples
from benchmarks.harness import Bench, Result
from fewlabel import FewShotClassifier

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def run(bench: Bench) -> Iterator[Result]:
    classes = bench.size(10, least=2)
    examples, rest = take_examples(shuffled(bench, "banking77"), "banking77", classes, 2)
    queries = rest.join(examples, on="label", how="semi", maintain_order="left").head(150)
    job = save_job(bench.scratch / "job.parquet", examples, queries)
    setfit = (
        "SetFit on all-MiniLM-L6-v2, already loaded",
        bench.call(with_setfit, job, in_peers=True),
    )
    work = f"Python: fit {classes} × 2 and label {len(queries)}"
    for way, learns in (work, False), (f"{work}, learning from them too", True):
        yield Result(way, bench.call(with_fewlabel, job, learns, True), *setfit)
        first = bench.call(with_fewlabel, job, learns, False)
        yield Result(f"{way}; first call, which loads the vectors", first, *setfit)


def with_fewlabel(clock: Clock, path: str, learns: bool, loaded: bool) -> float | None:
    job = Job(path)
    if loaded:
        FewShotClassifier().fit(["one", "another"], [0, 1], ["a third"]).predict(["a fourth"])
    with clock:  # once: a second run on the same texts could gain from a cache
        model = FewShotClassifier().fit(job.texts, job.labels, job.queries if learns else None)
        predicted = model.predict(job.queries)
    return job.accuracy(predicted)


def with_setfit(clock: Clock, path: str) -> float | None:
    from setfit import SetFitModel

    from fewlabel.study.default_g.peers.setfit_peer import fit_and_label

    job, model = Job(path), SetFitModel.from_pretrained(ENCODER)
    classes, labels = np.unique(job.labels, return_inverse=True)
    with clock:
        predicted = fit_and_label(model, job.texts, labels, job.queries)
    return job.accuracy(classes[predicted])
