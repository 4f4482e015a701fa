import numpy as np
import polars as pl
import pytest

from fewlabel.errors import InputError
from fewlabel.study.tasks import even_tasks, uneven_tasks


def corpus_of(sizes, groups=("all",)):
    rows = [
        (g, f"c{k}", "any") for g in groups for k, size in enumerate(sizes) for _ in range(size)
    ]
    return pl.DataFrame(rows, ["group", "label", "split"], orient="row").with_row_index("row")


def contents(tasks):
    return [[np.asarray(value).tolist() for value in vars(task).values()] for task in tasks]


@pytest.mark.parametrize(("sampler", "options"), [(even_tasks, {}), (uneven_tasks, {"pile": 40})])
def test_tasks_are_true_to_the_corpus_and_use_no_row_twice(sampler, options):
    corpus = corpus_of([3, 8, *[40] * 12], groups=("x", "y"))
    allowed = corpus.filter(pl.col("row") % 5 != 0)
    tasks = sampler(allowed, 30, 1, **options)
    assert [task.group for task in tasks] == ["x", "y"] * 15
    for task in tasks:
        rows = np.concatenate([task.example_rows, task.query_rows, task.pile_rows])
        assert len(set(rows)) == len(rows) and set(rows) <= set(allowed["row"])
        assert set(corpus["group"][rows]) == {task.group}
        assert np.bincount(task.example_labels).tolist() == [2] * 10
        labels = np.concatenate([task.example_labels, task.query_labels])
        assert corpus["label"][rows[: len(labels)]].to_list() == [task.classes[k] for k in labels]
    assert any(np.diff(tasks[0].query_labels) < 0)


def test_even_tasks_stay_even_when_a_class_is_small():
    (task,) = even_tasks(corpus_of([50, 50, 6, 2]), 1, 1)
    assert np.bincount(task.query_labels).tolist() == [4, 4, 4]


def test_uneven_shares_have_the_spread_of_dirichlet_2():
    tasks = uneven_tasks(corpus_of([200] * 10), 300, 1)
    counts = np.array([np.bincount(task.query_labels, minlength=10) for task in tasks])
    assert (counts.sum(axis=1) == 150).all()
    dirichlet_multinomial = 150 * 0.1 * 0.9 * (150 + 20) / (1 + 20)
    assert counts.var() == pytest.approx(dirichlet_multinomial, rel=0.1)


@pytest.mark.parametrize(("size", "expected"), [(500, [120, 15, 15]), (42, [40, 5, 5])])
def test_given_shares_are_kept(size, expected):
    (task,) = uneven_tasks(corpus_of([size] * 3), 1, 1, shares=[0.8])
    assert np.bincount(task.query_labels).tolist() == expected


def test_classes_may_have_different_numbers_of_examples():
    (task,) = uneven_tasks(corpus_of([30] * 5), 1, 1, shots=[1, 20])
    assert np.bincount(task.example_labels).tolist() == [1, 20]


def test_a_longer_list_starts_with_the_shorter_one():
    corpus = corpus_of([30] * 12)
    short, long, other = (even_tasks(corpus, n, (7, s)) for n, s in [(3, "a"), (6, "a"), (3, "b")])
    assert contents(short) == contents(long[:3]) != contents(other)


def test_too_few_documents_is_an_error():
    with pytest.raises(InputError, match="no two classes of all have the 21 documents"):
        even_tasks(corpus_of([20, 20, 50]), 1, 1, shots=20)
