import json

import numpy as np
import polars as pl
import pytest

from fewlabel.study.corpus import CODEBOOK
from fewlabel.study.harness.trials import sample

TOPICS = {
    "sport": "goal match team league coach striker referee stadium",
    "food": "pasta soup bread oven recipe garlic cheese dinner",
    "money": "bank loan interest credit mortgage savings tax invoice",
    "space": "rocket orbit planet comet telescope astronaut lunar galaxy",
}
FILLER = "the a of and with from very today new great Some thing it's well-known"


@pytest.fixture(scope="session")
def write_corpus():
    def write(path, groups=None, each=60, length=8):
        rng, rows = np.random.default_rng(0), []
        anything = " ".join([FILLER, *TOPICS.values()]).split()
        for group in groups or [path.stem]:
            for item in range(each * len(TOPICS)):
                label = list(TOPICS)[item // each]
                words = [*rng.choice(TOPICS[label].split(), 2), *rng.choice(anything, length)]
                split = ("train", "holdout", "test")[item % 3] if each >= 30 else "any"
                rows.append((" ".join(words), label, group, split, item))
        columns = ["text", "label", "group", "split", "item"]
        pl.DataFrame(rows, columns, orient="row").write_parquet(
            path, metadata={CODEBOOK: json.dumps(dict.fromkeys(TOPICS))}
        )
        return path

    return write


@pytest.fixture(scope="session")
def draw_tasks():
    def draw(documents, **changes):
        tasks = documents.with_suffix(".tasks")
        counts = {"test": 3, "holdout": 2, "pile": 2}
        options = {"tasks": counts, "shots": [2, 8], "classes": 3, "queries": 20}
        options |= {"test_parity": {}, "bao": None} | changes
        sample(documents.stem, documents, tasks, "default_g.sampling:uneven", options, [1])
        return tasks

    return draw


@pytest.fixture(scope="session")
def toy(tmp_path_factory, write_corpus, draw_tasks):
    """A corpus's file and its tasks' file."""
    documents = write_corpus(tmp_path_factory.mktemp("toy") / "toy.parquet")
    return documents, draw_tasks(documents)
