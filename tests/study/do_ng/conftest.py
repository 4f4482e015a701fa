import numpy as np
import polars as pl
import pytest

from fewlabel.study.corpus import SPLITS, UNSPLIT
from fewlabel.study.harness.trials import sample


@pytest.fixture(scope="session")
def write_pages(tmp_path_factory):
    """A preprocessed corpus in which a fifth of the words tell the class."""

    def write(name, sizes, groups=1):
        rng, rows = np.random.default_rng(list(name.encode())), []
        for label, size in enumerate(sizes):
            for number in range(size):
                words = (
                    f"c{label}w{rng.integers(8)}" if rng.random() < 0.2 else f"w{rng.zipf(1.4)}"
                    for _ in range(rng.integers(8, 30))
                )
                split = SPLITS[number % 3] if size >= 30 else UNSPLIT
                rows.append((" ".join(words), f"c{label}", f"group{label % groups}", split))
        path = tmp_path_factory.mktemp("corpus") / f"{name}.parquet"
        pl.DataFrame(rows, ["text", "label", "group", "split"], orient="row").write_parquet(path)
        return path

    return write


@pytest.fixture(scope="session")
def write_tasks(tmp_path_factory):
    def write(corpus, sampler="whole_corpus", shots=(2,), **options):
        path = tmp_path_factory.mktemp("tasks") / "tasks.parquet"
        counts = {"train": 30, "holdout": 2, "test": 4}
        shape = {"tasks": counts, "classes": 4, "queries": 3, "shots": list(shots)}
        options = shape | (options or {"stream": "any"})
        sample(corpus.stem, corpus, path, f"do_ng.sampling:{sampler}", options, [0])
        return path

    return write
