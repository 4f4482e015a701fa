"""Training Do and Ng's RBF softmax g on dmoz tasks, for one C and γ."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.clock import Clock
from benchmarks.dual_kernel import DualG
from benchmarks.harness import Bench, Result
from fewlabel.study.corpus import in_split, load_corpus
from fewlabel.study.do_ng.sampling import with_one_query
from fewlabel.study.do_ng.solved import solved
from fewlabel.study.harness.measures import credit
from fewlabel.study.harness.trials import Corpus
from fewlabel.study.tasks import even_tasks
from fewlabel.transfer.do_ng.learn import learn_g
from fewlabel.transfer.do_ng.problems import Problems, SolvedTask

C, GAMMA = 1.0, 1.0


def run(bench: Bench) -> Iterator[Result]:
    corpus, size = bench.corpus("dmoz"), bench.size(480, least=10)
    ours, theirs = bench.call(on_basis, corpus, size, 9), bench.call(on_dual_kernel, corpus, size)
    work = "Python: train the paper's g on {:,} dmoz tasks"
    yield Result(work.format(size), ours, "the explicit dual kernel", theirs)
    more = bench.call(on_basis, corpus, 10 * size, 5)
    yield Result(work.format(10 * size), more, f"itself on {size:,}", ours)


def tabulated_tasks(path: str, size: int) -> tuple[list[SolvedTask], list[SolvedTask]]:
    """Training tasks and a few test tasks. Both learners start from their statistics."""
    corpus = load_corpus(path)
    texts = Corpus(corpus["text"], Path(path))
    drawn = even_tasks(in_split(corpus, "train"), size, 0, queries=1)
    training = [solved(texts, with_one_query(task)) for task in drawn]
    for task in training:
        task.tally.statistics("task")
    test = even_tasks(in_split(corpus, "test"), 8, 0, queries=2)
    return training, [solved(texts, task) for task in test]


def on_basis(clock: Clock, path: str, size: int, repeats: int) -> float:
    training, test = tabulated_tasks(path, size)
    for _ in range(repeats):
        with clock:
            (g,) = learn_g(Problems.of(training, "task"), "softmax", [C], GAMMA)
    unseen = Problems.of(test, "task")
    return float(credit(unseen.scores(g), unseen.answers).mean())


def on_dual_kernel(clock: Clock, path: str, size: int) -> float:
    training, test = tabulated_tasks(path, size)
    with clock:
        g = DualG(training, "task", C, GAMMA)
    answers = np.concatenate([task.answers for task in test])
    return float(credit(g.probabilities(test), answers).mean())
