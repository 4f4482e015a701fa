from collections import Counter

import polars as pl
import pytest

from fewlabel.errors import InputError
from fewlabel.study.corpus import load_corpus
from fewlabel.study.default_g.sampling import published, traps
from fewlabel.study.harness.trials import load_trials
from fewlabel.study.ingest.preprocess import store
from fewlabel.study.ingest.readers import intent_splits


def documents_of(documents, tasks, *kinds):
    return pl.read_parquet(documents).filter(load_trials(documents, tasks, kinds)[0].texts != "")


def test_tuning_and_testing_use_their_own_splits(toy):
    assert set(documents_of(*toy, "test", "pile")["split"]) == {"test"}
    assert set(documents_of(*toy, "holdout")["split"]) == {"holdout"}


def test_only_pile_tasks_have_a_pile_and_it_is_apart_from_the_queries(toy):
    for trial in load_trials(*toy, ["test", "holdout", "pile"])[1]:
        assert bool(len(trial.task.pile_rows)) == (trial.kind == "pile")
        assert not set(trial.task.pile_rows) & set(trial.task.query_rows)


def test_translations_split_by_sentence(tmp_path, write_corpus, draw_tasks):
    documents = write_corpus(tmp_path / "sib.parquet", ["de", "ja", "unlisted"])
    tasks = draw_tasks(documents, test_parity={"de": 0, "ja": 1})

    def parities(*kinds):
        found = documents_of(documents, tasks, *kinds)
        return set(zip(found["group"], found["item"] % 2, strict=True))

    assert parities("test", "pile") == {("de", 0), ("ja", 1)}
    assert parities("holdout") == {("de", 1), ("ja", 0)}


def test_a_small_corpus_takes_part_at_the_sizes_that_it_can_fill(
    tmp_path, write_corpus, draw_tasks
):
    documents = write_corpus(tmp_path / "small.parquet", each=5)
    assert {t.shots for t in load_trials(documents, draw_tasks(documents), ["test"])[1]} == {2}
    with pytest.raises(InputError, match="small"):
        draw_tasks(documents, shots=[8])


def test_baos_tasks_keep_to_their_classes(tmp_path, write_corpus, draw_tasks):
    documents = write_corpus(tmp_path / "news.parquet")
    bao = {"tasks": 6, "classes": 2, "queries": 4, "shots": [1]}
    tasks = draw_tasks(documents, bao=bao | {"labels": ["food", "money", "space"]})
    assert set(documents_of(documents, tasks, "bao")["label"]) == {"food", "money", "space"}
    for trial in load_trials(documents, tasks, ["bao"])[1]:
        assert Counter(trial.task.query_labels.tolist()) == {0: 4, 1: 4}


def test_trap_cases_are_what_they_say(toy):
    one = {"classes": 2, "shots": [1], "tasks": [1]}
    cases = {
        "lopsided": one | {"beside": 20},
        "skewed": one | {"share": 0.8},
        "all": {"classes": 150, "shots": [1, 128], "tasks": [1, 1]},
    }
    sets = traps(load_corpus(toy[0]), "toy", 1, cases, 40, {})
    found = {(name.case, name.shots): task for name, (task,) in sets.items()}
    assert set(found) == {(name, 1) for name in cases}
    assert Counter(found["lopsided", 1].example_labels.tolist()) == {0: 1, 1: 20}
    assert Counter(found["skewed", 1].query_labels.tolist()) == {0: 32, 1: 8}
    assert found["all", 1].n_classes == 4


def test_published_splits_are_used_whole_and_tuning_sees_no_test_text(tmp_path):
    splits = {"train_1": "a1 b1", "train_2": "a1 a2 b1 b2", "test": "b3 a3 a3 a1"}
    files = {}
    for split, texts in splits.items():
        files[f"SHOP/{split}/seq.in"] = texts.replace(" ", "\n").encode()
        files[f"SHOP/{split}/label"] = "\n".join(text[0] for text in texts.split()).encode()
    paths = {"documents": tmp_path / "c.parquet", "counts": tmp_path / "c.json"}
    store(intent_splits.read(files), "c", **paths, seed=1, smallest_class=9, splits={})
    documents, found = load_corpus(paths["documents"]), {}
    for name, (task,) in published(documents, "c", 1, [1, 2]).items():
        parts = (task.example_rows, task.example_labels), (task.query_rows, task.query_labels)
        found[name.kind, name.shots] = [" ".join(documents["text"][rows]) for rows, _ in parts]
        for rows, labels in parts:
            assert [task.classes[n] for n in labels] == documents["label"][rows].to_list()
    assert found == {
        ("test", 1): [splits["train_1"], splits["test"]],
        ("test", 2): [splits["train_2"], splits["test"]],
        **{("holdout", size): ["a1 b1", "a2 b2"] for size in (1, 2)},
    }
