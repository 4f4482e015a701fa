import pytest

from fewlabel.errors import InputError
from fewlabel.study.corpus import load_corpus
from fewlabel.study.tasks import load_tasks


def test_a_left_out_category_is_only_tested_on(write_corpus, write_tasks):
    corpus = write_corpus("web", [30] * 12, groups=3)
    sets, documents = load_tasks(write_tasks(corpus, "table1", "group1")), load_corpus(corpus)
    for split in ("train", "holdout", "test"):
        rows = [r for task in sets[f"{split} 2"] for r in (*task.example_rows, *task.query_rows)]
        assert set(documents[rows]["split"]) == {split}
        expected = {"group1"} if split == "test" else {"group0", "group2"}
        assert set(documents[rows]["group"]) == expected


def test_a_training_task_has_one_query_of_a_random_class(write_corpus, write_tasks):
    training = load_tasks(write_tasks(write_corpus("web", [30] * 4)))["train 2"]
    assert {len(task.query_rows) for task in training} == {1}
    assert {task.query_labels[0] for task in training} == {0, 1, 2, 3}


def test_an_unknown_category_is_named(write_corpus, write_tasks):
    with pytest.raises(InputError, match=r"Arts.*group0"):
        write_tasks(write_corpus("web", [30] * 4, groups=2), "table1", "Arts")


@pytest.mark.parametrize("sizes", [[8, 8], [8, 25, 25]], ids=["no tasks", "fewer classes"])
def test_a_curve_ends_where_the_corpus_does(write_corpus, write_tasks, sizes):
    sets = load_tasks(write_tasks(write_corpus("own", sizes), "curves", shots=[1, 5, 10, 20]))
    assert [key for key in sets if key.startswith("test")] == ["test 1", "test 5"]
