import json
from itertools import islice

import numpy as np
import polars as pl
import pytest

from fewlabel import FewShotClassifier
from fewlabel.study.default_g import episodes
from fewlabel.study.default_g.episodes import draw_episodes
from fewlabel.study.default_g.sources import Source
from fewlabel.study.default_g.train_g import train_g, training_documents


def corpus(sizes, groups=("own",)):
    rng = np.random.default_rng(0)
    rows = [
        (f"topic{label} word{rng.integers(30)} word{item}", f"class{label}", group, "any", item)
        for group in groups
        for label, size in enumerate(sizes)
        for item in range(size)
    ]
    return pl.DataFrame(rows, ["text", "label", "group", "split", "item"], orient="row")


def test_episodes_of_every_kind_can_be_drawn_from_a_tiny_corpus():
    codebook = {"class0": "fruit", "class1": "tools", "class2": None}
    sources = Source.versions_of(corpus([2, 3, 9]), codebook, pl.Series([], dtype=pl.String))
    drawn = list(islice(draw_episodes(sources, 0), 150))
    assert {each.examples.labels.ndim for each in drawn} == {1, 2}
    assert all(each.examples.members.any(axis=0).all() and len(each.answers) for each in drawn)


def test_no_episode_is_too_large_for_the_fit_that_has_gradients(monkeypatch):
    monkeypatch.setattr(episodes, "room_for_examples", lambda n_classes: 12)
    codebook = {f"class{label}": None for label in range(6)}
    sources = Source.versions_of(corpus([30] * 6), codebook, pl.Series([], dtype=pl.String))
    drawn = [each.examples for each in islice(draw_episodes(sources, 0), 20)]
    assert 0 < max(len(each.labels) - each.n_names for each in drawn) <= 12


def test_training_never_uses_test_documents():
    documents = corpus([3]).with_columns(split=pl.Series(["train", "test", "holdout"]))
    assert training_documents(documents, {})["split"].to_list() == ["train", "holdout"]


def test_a_fold_sees_neither_its_test_languages_nor_its_test_sentences():
    held_out = {"languages": ["de"], "test_ids": "even"}
    seen = training_documents(corpus([4], ["de", "ru"]), held_out)
    assert seen.select("group", "item").rows() == [("ru", 1), ("ru", 3)]


@pytest.mark.slow
@pytest.mark.parametrize("sizes", [[5, 5], [2, 40, 9], [30] * 12])
def test_a_g_from_ones_own_corpus_loads_by_path_and_is_reproducible(tmp_path, sizes):
    codebook = json.dumps({f"class{label}": None for label in range(len(sizes))})
    corpus(sizes).write_parquet(tmp_path / "own.parquet", metadata={"codebook": codebook})
    learning = {"steps": 25, "rate": 0.02, "decay": 0.0}
    for name in "ab":
        train_g([tmp_path / "own.parquet"], {}, {"corpora": []}, None, learning, 0, tmp_path / name)
    assert json.loads((tmp_path / "a").read_text()) == json.loads((tmp_path / "b").read_text())
    model = FewShotClassifier(g=tmp_path / "a").fit(["cat dog", "violin piano"], ["pet", "music"])
    assert model.predict(["puppy"]).tolist() == ["pet"]
