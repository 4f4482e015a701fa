import numpy as np
import polars as pl
import pytest

from fewlabel.study.corpus import SPLITS, UNSPLIT
from fewlabel.study.do_ng.sampling import sample_tasks


@pytest.fixture(scope="session")
def write_corpus(tmp_path_factory):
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
    def write(corpus, experiment="table2", name="any", shots=(2,)):
        path = tmp_path_factory.mktemp("tasks") / "tasks.parquet"
        counts = {"train": 30, "holdout": 2, "test": 4}
        sample_tasks(corpus, path, experiment, name, 0, 4, 3, list(shots), counts)
        return path

    return write
