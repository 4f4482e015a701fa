import json

import polars as pl
import pytest

from fewlabel import FewShotClassifier
from fewlabel.study.corpus import load_corpus
from fewlabel.study.do_ng.score_g import score_g
from fewlabel.study.do_ng.score_rivals import score_rivals
from fewlabel.study.do_ng.training import train_mixes, train_variants
from fewlabel.study.tasks import load_tasks

GRID = {"gamma": [0.3], "softmax": [1], "hinge": [0.1]}


@pytest.fixture(scope="module")
def sources(write_corpus, write_tasks):
    corpora = [write_corpus(name, [30] * 5) for name in "abc"]
    return corpora, [write_tasks(corpus) for corpus in corpora]


def test_the_study_scores_what_the_classifier_answers(sources, tmp_path):
    (corpus, *_), (tasks, *_) = sources
    model, scores = tmp_path / "rbf-softmax-task.json", tmp_path / "scores.parquet"
    train_variants(corpus, tasks, GRID, g=model)
    score_g(corpus, tasks, [model], scores, "table2", "a", ["g"])
    texts, expected = load_corpus(corpus)["text"], []
    for task in load_tasks(tasks)["test 2"]:
        fitted = FewShotClassifier(g=str(model)).fit(texts[task.example_rows], task.example_labels)
        expected.append(fitted.score(texts[task.query_rows], task.query_labels))
    assert pl.read_parquet(scores)["score"].to_list() == pytest.approx(expected, abs=1 / 12)
    assert sum(expected) / len(expected) > 0.6


def test_a_mix_owes_nothing_to_the_corpus_that_it_leaves_out(sources, tmp_path):
    corpora, tasks = sources
    without = {name: tmp_path / f"{name}.json" for name in "abc"}
    train_mixes(corpora, tasks, tmp_path / "all.json", GRID, **without)
    train_variants(corpora[2], tasks[2], GRID, g=tmp_path / "rbf-softmax-task.json")
    train_mixes(corpora[1:], tasks[1:], tmp_path / "two.json", GRID, b=tmp_path / "only-c.json")
    g = {path.stem: json.loads(path.read_text()) for path in tmp_path.iterdir()}
    assert g["a"] == g["two"] != g["all"]
    assert g["only-c"] == g["rbf-softmax-task"]


def test_the_holdout_rejects_a_useless_setting(sources, tmp_path):
    (corpus, *_), (tasks, *_) = sources
    choices, grid = tmp_path / "choices.parquet", {"c": [1e-9, 1], "smoothing": [1e9, 0.1]}
    score_rivals(corpus, tasks, tmp_path / "scores.parquet", choices, "table2", "a", grid)
    chosen = dict(pl.read_parquet(choices).select("method", "choice").iter_rows())
    assert (chosen["naive Bayes"], chosen["1VA-SVM"]) == ("smoothing = 0.1", "c = 1")
