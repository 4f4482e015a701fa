import numpy as np
import pytest

from fewlabel.text.words import count_words
from fewlabel.transfer.do_ng.problems import SolvedTask
from fewlabel.transfer.do_ng.statistics import Tally
from fewlabel.transfer.interface import Examples


@pytest.fixture(scope="session")
def draw_texts():
    """Texts that mix Zipf-distributed common words with a few words of their class."""

    def draw(labels, rng):
        def word(label):
            return f"c{label}w{rng.integers(6)}" if rng.random() < 0.2 else f"w{rng.zipf(1.4)}"

        return [" ".join(word(k) for _ in range(rng.integers(6, 25))) for k in labels]

    return draw


@pytest.fixture(scope="session")
def draw_tasks(draw_texts):
    def draw(count, seed, classes=4, queries=1):
        rng, tasks = np.random.default_rng(seed), []
        for _ in range(count):
            labels, answers = np.repeat(np.arange(classes), 2), rng.integers(classes, size=queries)
            tally = Tally.of(Examples(count_words(draw_texts(labels, rng)), labels, classes))
            asked = tally.align(count_words(draw_texts(answers, rng)))
            tasks.append(SolvedTask(tally, asked, answers))
        return tasks

    return draw
