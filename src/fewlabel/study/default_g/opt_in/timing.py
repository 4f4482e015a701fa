"""The time that each method takes from raw texts to labels, with its model already loaded."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from setfit import SetFitModel

from fewlabel.ensemble.consensus import consensus
from fewlabel.study.default_g import methods
from fewlabel.study.default_g.opt_in.fasttext_peer import fasttexts
from fewlabel.study.default_g.opt_in.setfit_peer import fit_and_label
from fewlabel.study.default_g.peers.dense import regressions, self_trainers, static_vectors
from fewlabel.study.default_g.peers.svm import character_svms, word_svms
from fewlabel.study.default_g.peers.tuning import Candidates
from fewlabel.study.default_g.trials import load_trials
from fewlabel.study.tables import write_csv
from fewlabel.study.tasks import Task
from fewlabel.text.encoder import encode
from fewlabel.transfer.fitting import fit_model

_REPEATS = 5


def measure(
    documents: list[Path],
    tasks: list[Path],
    model: Path,
    paper_model: Path,
    encoder: str,
    shots: int,
    table: Path,
) -> None:
    """CPU milliseconds on each corpus's first test task, in single precision.

    Each corpus has one timed run of SetFit, and the median of several for the other methods.
    """
    rows = []
    for files in zip(documents, tasks, strict=True):
        texts, trials = load_trials(*files, ["test"])
        task = next(trial.task for trial in trials if trial.size == shots)
        examples, queries = texts.gather(task.example_rows), texts.gather(task.query_rows)
        jobs = _peers(examples, queries, task, encoder)
        ours = partial(_ours, examples, task.example_labels, queries)
        jobs |= {
            methods.PAPER_G: partial(ours, g=paper_model),
            methods.OURS: partial(ours, g=model),
            methods.OURS_QUERIES: partial(ours, g=model, unlabeled=queries),
            methods.OURS_ENCODER: partial(ours, g=model, encoder=encoder),
            methods.OURS_QUERIES_ENCODER: partial(
                ours, g=model, unlabeled=queries, encoder=encoder
            ),
        }
        times = {
            name: np.median([_time(job) for _ in range(_REPEATS)]) for name, job in jobs.items()
        }
        given = (examples.to_list(), task.example_labels, queries.to_list())
        body = SetFitModel.from_pretrained(encoder)
        times[methods.SETFIT] = _time(partial(fit_and_label, body, *given))
        rows += [(files[0].stem, name, float(taken)) for name, taken in times.items()]
    write_csv(pl.DataFrame(rows, ["corpus", "method", "milliseconds"], orient="row"), table)


def _time(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)


def _ours(
    examples: pl.Series,
    labels: np.ndarray,
    queries: pl.Series,
    g: Path,
    unlabeled: pl.Series | None = None,
    encoder: str | None = None,
) -> np.ndarray:
    return fit_model(examples, labels, unlabeled, g, encoder).probabilities(queries)


def _peers(
    examples: pl.Series, queries: pl.Series, task: Task, encoder: str
) -> dict[str, Callable[[], object]]:
    """Each peer at the first of its candidate settings."""
    texts = pl.concat([examples, queries])
    example_rows, query_rows = np.split(np.arange(len(texts)), [len(examples)])
    alone = replace(task, example_rows=example_rows, query_rows=query_rows)
    makers: dict[str, Callable[[], Candidates]] = {
        methods.WORD_SVM: lambda: word_svms(texts),
        methods.CHARACTER_SVM: lambda: character_svms(texts),
        methods.FASTTEXT: lambda: fasttexts(texts),
        methods.STATIC: lambda: regressions(static_vectors(texts)),
        methods.STATIC_SELF_TRAINED: lambda: self_trainers(static_vectors(texts)),
        methods.MINILM: lambda: regressions(encode(encoder, texts)),
        methods.MINILM_SELF_TRAINED: lambda: self_trainers(encode(encoder, texts)),
    }

    def run(make: Callable[[], Candidates]) -> np.ndarray:
        return next(iter(make().values()))(alone)

    jobs: dict[str, Callable[[], object]] = {m: partial(run, make) for m, make in makers.items()}
    voters = (methods.STATIC_SELF_TRAINED, methods.STATIC, methods.CHARACTER_SVM, methods.WORD_SVM)
    return jobs | {methods.MECAC: lambda: consensus([jobs[name]() for name in voters])}
