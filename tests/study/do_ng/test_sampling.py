import polars as pl
import pytest

from fewlabel.errors import InputError
from fewlabel.study.corpus import SPLITS, load_corpus


def test_a_left_out_category_is_only_tested_on(write_pages, write_tasks):
    corpus = write_pages("web", [30] * 12, groups=3)
    tasks = pl.read_parquet(write_tasks(corpus, "unseen_categories", categories=["group1"]))
    for split in SPLITS:
        rows = tasks.filter(kind=split).select(pl.concat_list("example_rows", "query_rows"))
        documents = load_corpus(corpus)[[row for (listed,) in rows.rows() for row in listed]]
        assert set(documents["split"]) == {split}
        assert set(documents["group"]) == ({"group1"} if split == "test" else {"group0", "group2"})


def test_a_training_task_has_one_query_of_a_random_class(write_pages, write_tasks):
    training = pl.read_parquet(write_tasks(write_pages("web", [30] * 4))).filter(kind="train")
    assert {tuple(labels) for labels in training["query_labels"]} == {(0,), (1,), (2,), (3,)}


def test_an_unknown_category_is_named(write_pages, write_tasks):
    with pytest.raises(InputError, match=r"Arts.*group0"):
        write_tasks(write_pages("web", [30] * 4, 2), "unseen_categories", categories=["Arts"])


@pytest.mark.parametrize("sizes", [[8, 8], [8, 25, 25]], ids=["no tasks", "fewer classes"])
def test_a_curve_ends_where_the_corpus_does(write_pages, write_tasks, sizes):
    tasks = pl.read_parquet(write_tasks(write_pages("own", sizes), shots=[1, 5, 10, 20]))
    assert set(tasks["shots"]) == {1, 5}
