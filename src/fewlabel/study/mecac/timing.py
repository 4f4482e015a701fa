"""Training time against cores."""

from pathlib import Path
from time import perf_counter

import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.mecac.voting import four_classifiers
from fewlabel.study.tables import write_csv
from fewlabel.text.words import count_words


def time_training(
    documents: Path, timings: Path, seed: int, cores: list[int], repeats: int, threads: int
) -> None:
    """Time `MECAC.fit` on all the articles of each of the paper's pairs, with warm workers."""
    if threads < max(cores):
        raise InputError(f"mecac.timing.cores needs --cores {max(cores)} or more")
    chosen = pl.read_parquet(documents, glob=False).filter(pairs="paper")
    pairs = {
        name: (count_words(pair["text"]).matrix.astype(float), pair["second"].to_numpy())
        for (name,), pair in chosen.group_by("pair", maintain_order=True)
    }
    rows = []
    for n_jobs in cores:
        for repeat in range(-1, repeats):  # the first round starts the workers
            for name, (counts, truth) in pairs.items():
                model = four_classifiers(len(truth), seed + repeat + 1, n_jobs)
                start = perf_counter()
                model.fit(counts, truth)
                seconds = perf_counter() - start
                rows.append({"pair": name, "task": repeat, "cores": n_jobs, "seconds": seconds})
    write_csv(pl.DataFrame(rows).filter(pl.col("task") >= 0), timings)
