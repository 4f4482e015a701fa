import polars as pl
import pytest

from fewlabel.errors import InputError
from fewlabel.study.corpus import SPLITS, load_corpus
from fewlabel.study.do_ng.resizing import resize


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


def test_resized_documents_have_their_length_and_share_no_text(tmp_path):
    rows = [
        (" ".join(f"{label}-{split}-{n}-{word}" for word in range(1 + n)), label, "all", split)
        for label in "ab"
        for split in SPLITS
        for n in range(12)
    ]
    source = tmp_path / "source.parquet"
    pl.DataFrame(rows, ["text", "label", "group", "split"], orient="row").write_parquet(source)
    resize(source, [3, 20], tmp_path / "resized.parquet")
    resized = pl.read_parquet(tmp_path / "resized.parquet")
    assert set(resized["words"]) == {3, 20}
    for part in resized.partition_by("words", "label", "split"):
        origins = [{word.rpartition("-")[0] for word in text.split()} for text in part["text"]]
        assert {len(text.split()) for text in part["text"]} == set(part["words"])
        assert sum(map(len, origins)) == len(set.union(*origins))
        assert all(
            o.startswith(f"{part['label'][0]}-{part['split'][0]}") for o in set.union(*origins)
        )
