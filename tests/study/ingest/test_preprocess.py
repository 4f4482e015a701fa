import json

import polars as pl
import pytest

from fewlabel.errors import InputError
from fewlabel.study.corpus import in_split, load_codebook, load_corpus
from fewlabel.study.ingest.cleaning import distinct_articles
from fewlabel.study.ingest.own import preprocess_own
from fewlabel.study.ingest.preprocess import store

SPLITS = {"shares": {"train": 0.3, "holdout": 0.3, "test": 0.4}, "smallest_class": 10}


@pytest.fixture
def settings(tmp_path):
    files = {"documents": tmp_path / "toy.parquet", "counts": tmp_path / "toy.json"}
    return {**files, "seed": 1, "smallest_class": 2, "splits": SPLITS}


def stored(settings):
    return load_corpus(settings["documents"]), json.loads(settings["counts"].read_text())


def numbered(**sizes):
    rows = [(f"{label} {n}", label) for label, size in sizes.items() for n in range(size)]
    return pl.DataFrame(rows, ["text", "label"], orient="row")


def test_every_document_is_kept_or_counted(settings):
    rows = [
        *[("Buy wheat", "a"), ("buy  WHEAT!", "a"), ("sell wheat", "a"), ("😀", "a")],
        *[("either", "a"), ("Either.", "b"), ("oil up", "b"), ("oil down", "b")],
        *[("...", "b"), (None, "b"), ("no label", None), ("alone", "c")],
    ]
    store(pl.DataFrame(rows, ["text", "label"], orient="row"), "toy", **settings)
    corpus, counts = stored(settings)
    assert corpus["text"].to_list() == ["Buy wheat", "sell wheat", "😀", "oil up", "oil down"]
    dropped = {"no_single_label": 1, "no_text": 2, "conflicting_copies": 2, "duplicates": 1}
    expected = {"read": 12, **dropped, "in_small_classes": 1, "kept": 5, "classes": 2}
    assert {key: counts[key] for key in expected} == expected


def test_splits_share_only_the_small_classes(settings):
    store(numbered(big=100, small=9), "toy", **settings)
    corpus, _ = stored(settings)
    train, holdout, test = (set(in_split(corpus, s)["text"]) for s in SPLITS["shares"])
    assert [len(train), len(holdout), len(test)] == [39, 39, 49]
    assert train & holdout == train & test == holdout & test == set(numbered(small=9)["text"])


def test_the_seed_decides_the_split(settings):
    splits = []
    for seed in (1, 1, 2):
        store(numbered(a=30, b=30), "toy", **{**settings, "seed": seed})
        splits.append(stored(settings)[0]["split"].to_list())
    assert splits[0] == splits[1] != splits[2]


def test_translations_share_a_split(settings):
    sentences = numbered(a=30, b=30).with_row_index("item").cast({"item": pl.Int64})
    languages = [
        sentences.with_columns(pl.col("text") + name, group=pl.lit(name)).sample(60, shuffle=True)
        for name in ("deu", "tha")
    ]
    store(pl.concat(languages), "toy", **settings)
    corpus, _ = stored(settings)
    assert corpus.height == 120 and corpus.select("item", "split").n_unique() == 60


def test_off_topic_documents_stay_out_of_the_classes(settings):
    raw = numbered(oos=4, a=5, b=5).with_columns(off_topic=pl.col("label") == "oos")
    store(raw, "toy", **settings)
    corpus, counts = stored(settings)
    assert corpus["label"].to_list() == ["a"] * 5 + ["b"] * 5 + [None] * 4
    assert (counts["classes"], counts["kept"], counts["off_topic"]) == (2, 10, 4)


def test_one_class_is_no_corpus(settings):
    with pytest.raises(InputError, match="corpus toy has fewer than two classes"):
        store(numbered(a=5, b=1), "toy", **settings)


def test_copies_of_an_article_pool_their_topics():
    articles = {"text": ["A b", "a B.", "", "c"], "topics": [["y"], ["x", "y"], ["x"], []]}
    assert distinct_articles(pl.DataFrame(articles)).rows() == [("A b", ["x", "y"])]


def test_own_table_and_own_folder_give_the_same_corpus(settings, tmp_path):
    rows = [("café 1", "007"), ("café 2", "007"), ("thé 1", "NA"), ("thé 2", "NA")]
    table = tmp_path / "mine.csv"
    lines = ["Body;Team", *map(";".join, rows), "unlabelled;"]
    table.write_bytes("\r\n".join(lines).encode("cp1252"))
    for text, label in rows:
        (tmp_path / "mine" / label).mkdir(parents=True, exist_ok=True)
        (tmp_path / "mine" / label / f"{text}.txt").write_text(text, encoding="utf-8")
    for path, reading in [(table, {"text": "body", "label": "team"}), (tmp_path / "mine", {})]:
        preprocess_own("mine", path, reading, **settings)
        assert stored(settings)[0].select("text", "label").rows() == rows


def test_texts_with_no_label_or_several_are_split_like_any_other(settings):
    lists = [["a"]] * 3 + [["b"]] * 10 + [["rare", "a"]] + [["b", "a"]] * 9 + [[]] * 10
    rows = [(f"text {n}", labels, n % 2) for n, labels in enumerate(lists)]
    rows += [("text 14", ["a", "b"], 0), ("either", ["a"], 0), ("Either", ["a", "b"], 0)]
    raw = pl.DataFrame(rows, ["text", "labels", "item"], orient="row")
    store(raw, "toy", descriptions={"a": "the first", "unused": "none"}, **settings)
    corpus, counts = stored(settings)
    assert corpus["labels"].to_list() == [sorted(labels) for labels in lists]
    assert corpus["label"].to_list() == ["a"] * 3 + ["b"] * 10 + [None] * 20
    assert corpus["item"].to_list() == [n % 2 for n in range(33)]
    assert dict(corpus["split"].value_counts().rows()) == {"train": 10, "holdout": 10, "test": 13}
    expected = {"kept": 33, "off_topic": 0, "duplicates": 1, "conflicting_copies": 2, "classes": 3}
    assert {key: counts[key] for key in expected} == expected
    assert load_codebook(settings["documents"]) == {"a": "the first", "b": None, "rare": None}
