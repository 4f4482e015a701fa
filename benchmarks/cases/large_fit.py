"""Fit many labelled documents in 150 classes."""

from collections.abc import Iterator

from benchmarks.clock import Clock
from benchmarks.documents import Job, grown_to, save_job, shuffled
from benchmarks.harness import Bench, Result
from benchmarks.peers import TFIDF_SVM, tfidf_svm
from fewlabel import FewShotClassifier

_HELD_OUT = 2_000


def run(bench: Bench) -> Iterator[Result]:
    documents = shuffled(bench, "clinc150")
    examples = grown_to(documents[_HELD_OUT:], bench.size(50_000, least=300))
    job = save_job(bench.scratch / "job.parquet", examples, documents[:_HELD_OUT])
    work = f"Python: fit {len(examples):,} documents in {examples['label'].n_unique()} classes"
    ours, theirs = (
        bench.call(fit, job, is_ours, repeats=bench.size(3)) for is_ours in (True, False)
    )
    yield Result(work, ours, TFIDF_SVM, theirs)


def fit(clock: Clock, path: str, is_ours: bool) -> float | None:
    job, model = Job(path), FewShotClassifier() if is_ours else tfidf_svm()
    with clock:
        model.fit(job.texts, job.labels)
    return job.accuracy(model.predict(job.queries))
