"""Training time against cores."""

from pathlib import Path
from time import perf_counter

import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.corpus import load_corpus
from fewlabel.study.mecac.voting import four_classifiers
from fewlabel.study.tables import write_csv
from fewlabel.text.words import count_words

_WARM_UP_DOCUMENTS = 200


def time_training(
    documents: Path, timings: Path, seed: int, cores: list[int], repeats: int, threads: int
) -> None:
    """Time `MECAC.fit` on a whole corpus, as a pair of topics is trained in a blink."""
    if threads < max(cores):
        raise InputError(f"mecac.timing.cores needs --cores {max(cores)} or more")
    corpus = load_corpus(documents).sample(fraction=1, shuffle=True, seed=seed)
    counts, truth = count_words(corpus["text"]).matrix.astype(float), corpus["label"].to_numpy()

    def seconds(size: int, repeat: int, n_jobs: int) -> float:
        model, start = four_classifiers(size, seed + repeat, n_jobs), perf_counter()
        model.fit(counts[:size], truth[:size])
        return perf_counter() - start

    rows = []
    for repeat in range(repeats):
        for n_jobs in cores:
            seconds(_WARM_UP_DOCUMENTS, repeat, n_jobs)  # starts the workers
            taken = seconds(corpus.height, repeat, n_jobs)
            rows.append({"task": repeat, "cores": n_jobs, "seconds": taken})
    write_csv(pl.DataFrame(rows), timings)
