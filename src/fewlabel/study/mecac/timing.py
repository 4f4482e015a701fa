"""Training time against cores."""

from pathlib import Path
from time import perf_counter

import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.corpus import load_corpus
from fewlabel.study.mecac.voting import four_classifiers
from fewlabel.study.tables import write_table
from fewlabel.text.words import count_words

_WARM_UP_DOCUMENTS = 100


def time_training(
    documents: Path,
    timings: Path,
    seed: int,
    size: int,
    cores: list[int],
    repeats: int,
    threads: int,
) -> None:
    """Time `MECAC.fit` on `size` documents of many classes: a pair of topics is too quick."""
    if threads < max(cores):
        raise InputError(f"mecac.timing.cores needs --cores {max(cores)} or more")
    corpus = load_corpus(documents).drop_nulls("label")
    corpus = corpus.sample(min(size, corpus.height), shuffle=True, seed=seed)
    counts, truth = count_words(corpus["text"]).matrix.astype(float), corpus["label"].to_numpy()

    def seconds(n_documents: int, repeat: int, n_jobs: int) -> float:
        model, start = four_classifiers(n_documents, seed + repeat, n_jobs), perf_counter()
        model.fit(counts[:n_documents], truth[:n_documents])
        return perf_counter() - start

    seconds(_WARM_UP_DOCUMENTS, 0, max(cores))  # starts the workers
    rows = [
        {"task": repeat, "cores": n_jobs, "seconds": seconds(corpus.height, repeat, n_jobs)}
        for repeat in range(repeats)
        for n_jobs in cores
    ]
    write_table(pl.DataFrame(rows), timings)
