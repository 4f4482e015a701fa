import json
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import f1_score

from fewlabel import FewShotClassifier
from fewlabel.study.corpus import CODEBOOK, load_corpus
from fewlabel.study.default_g.peers import named
from fewlabel.study.default_g.sampling import several_labels
from fewlabel.study.harness.library import classifier
from fewlabel.study.harness.measures import accuracy, micro_f1
from fewlabel.study.harness.naming import NAMINGS, real_names
from fewlabel.study.harness.trials import Corpus, Trial, load_trials


@pytest.fixture(scope="module")
def first(tmp_path_factory, write_corpus, draw_tasks):
    documents = write_corpus(tmp_path_factory.mktemp("names") / "plain.parquet", length=1)
    corpus, trials = load_trials(documents, draw_tasks(documents), ["test"])
    return corpus, trials[0]


def test_numbers_take_their_names_from_the_code_book(tmp_path):
    book = {"1": "sport", "2": None, "refund": "money back", "yes": None}
    pl.DataFrame({"text": [""]}).write_parquet(
        tmp_path / "c", metadata={CODEBOOK: json.dumps(book)}
    )
    found = real_names(Corpus(None, tmp_path / "c"), list(book))
    assert found == {"sport": None, "2": "2", "refund": "money back", "yes": "yes"}


def test_misleading_names_are_the_same_names_elsewhere_or_none_of_them(first):
    corpus, trial = first
    trials = [replace(trial, number=number) for number in range(8)]
    orders = {tuple(NAMINGS["shuffled"](corpus, each)) for each in trials}
    assert len(orders) > 1
    assert {frozenset(order) for order in orders} == {frozenset(trial.task.classes)}
    assert len(set(NAMINGS["meaningless"](corpus, trial)) - set(trial.task.classes)) == 3


def test_answers_come_back_in_the_order_of_the_tasks_classes(first):
    corpus, trial = first
    task, names = trial.task, np.array(["sport", "money", "food"])  # not sorted
    stored = replace(trial, task=replace(task, classes=tuple(names)))
    model = FewShotClassifier().fit(corpus.texts[task.example_rows], names[task.example_labels])
    predicted = classifier(corpus, stored, "default", labels="as stored").predicted
    assert names[predicted].tolist() == model.predict(corpus.texts[task.query_rows]).tolist()


def test_class_numbers_answer_as_names_that_are_switched_off(first):
    off = classifier(*first, "default", labels="names", use_names=False)
    numbers = classifier(*first, "default")
    np.testing.assert_allclose(off.probabilities, numbers.probabilities, atol=1e-4)


def test_names_alone_are_enough_for_ours_and_for_a_peer(first):
    corpus, trial = first
    none = np.empty(0, int)
    bare = replace(trial, task=replace(trial.task, example_rows=none, example_labels=none))
    ours = classifier(corpus, bare, "default", labels="names")
    for answer in ours, named.on_vectors(corpus, bare, way="nearest"):
        assert accuracy(answer, bare.task) > 0.7


def test_the_best_threshold_is_the_best_of_all():
    rng = np.random.default_rng(0)
    truth = rng.random((12, 3)) < 0.3
    scores = (truth + rng.normal(size=truth.shape)).round(1)
    best = max(f1_score(truth, scores >= each, average="micro") for each in np.unique(scores))
    assert f1_score(truth, named.at_best_threshold(scores, truth), average="micro") == best


def test_tasks_with_several_labels_have_the_corpuss_own_lists(toy):
    has_goal = pl.when(pl.col("text").str.contains("goal")).then(pl.lit("sport"))
    documents = load_corpus(toy[0]).with_columns(
        labels=pl.concat_list("label", has_goal).list.drop_nulls().list.unique()
    )
    sets = several_labels(documents, "toy", 1, [30], 25, {"test": 1, "holdout": 1})
    for name, (task,) in sets.items():
        rows = np.append(task.example_rows, task.query_rows)
        marks = np.vstack([task.example_labels, task.query_labels]) == 1
        assert (len(set(rows)), set(documents[rows]["split"])) == (55, {name.kind})
        lists = [np.array(task.classes)[row].tolist() for row in marks]
        assert lists == documents[rows]["labels"].list.sort().to_list()
    corpus, trial = Corpus(documents["text"], toy[0]), Trial(1, "test", 30, "", 0, task)
    ours = classifier(corpus, trial, "default", labels="names")
    for answer in ours, named.on_terms(corpus, trial, terms="2-5-grams", log=True, c=1):
        assert micro_f1(answer, task) > 0.3
