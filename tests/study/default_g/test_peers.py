from functools import partial

import numpy as np
import polars as pl
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from tokenizers import Tokenizer

from fewlabel.study.default_g.peers import dense
from fewlabel.study.default_g.peers.svm import svm
from fewlabel.study.harness.trials import Corpus, Trial, load_trials
from fewlabel.study.tasks import Task
from fewlabel.text.vectors import wordllama_table

CHARACTERS = {"analyzer": "char_wb", "ngram_range": (2, 5)}
SINGLES = {"analyzer": "char_wb", "ngram_range": (1, 5), "sublinear_tf": True}


@pytest.mark.parametrize(
    ("terms", "log", "options", "cost"),
    [
        ("words", True, {"sublinear_tf": True}, 1),
        ("content words", False, {"stop_words": "english"}, 10),
        ("2-5-grams", True, {"sublinear_tf": True, **CHARACTERS}, 1),
        ("2-5-grams", False, CHARACTERS, 0.1),
        ("1-5-grams", True, SINGLES, 1),
    ],
)
def test_svms_answer_as_the_ordinary_pipeline(toy, terms, log, options, cost):
    corpus, trials = load_trials(*toy, ["test"])
    for trial in trials:
        texts, task = corpus.texts, trial.task
        pipeline = make_pipeline(TfidfVectorizer(**options), LinearSVC(C=cost))
        pipeline.fit(texts.gather(task.example_rows), task.example_labels)
        margins = pipeline.decision_function(texts.gather(task.query_rows))
        chosen = margins[np.arange(len(margins)), svm(corpus, trial, terms, log, cost).predicted]
        np.testing.assert_allclose(chosen, margins.max(axis=1), atol=1e-3)  # ties may fall apart


def test_svms_survive_examples_without_words():
    rows = np.arange(2)
    task = Task("g", ("a", "b"), rows, rows, rows + 2, rows, rows[:0])
    corpus, trial = (
        Corpus(pl.Series(["a", "?", "some text", ""]), None),
        Trial(0, "test", 1, "", 0, task),
    )
    assert svm(corpus, trial, "words", True, 1).predicted.shape == (2,)


@pytest.mark.skipif(
    hasattr(Tokenizer, "compile"), reason="WordLlama needs the tokenizers of .ci/lowest-versions"
)
def test_static_vectors_are_wordllamas_own():
    from wordllama.config import Config
    from wordllama.inference import WordLlamaInference

    texts = ["My card was STOLEN!", "the the the end", "東京の天気"]
    own = WordLlamaInference(
        wordllama_table().vectors,
        Config.l2_supercat,
        Tokenizer.from_str(wordllama_table().definition),
    )
    found = dense.static_vectors(pl.Series([*texts, ""]))
    np.testing.assert_allclose(found[:3], own.embed(texts, norm=True), atol=1e-5)
    assert not found[3].any()


def test_soft_self_training_finds_the_clusters_that_examples_miss(monkeypatch):
    angles = np.radians([35, 130, *np.linspace(-10, 10, 20), *np.linspace(75, 110, 20)])
    vectors = np.column_stack([np.cos(angles), np.sin(angles)])
    truth, rows = np.repeat([0, 1], 20), np.arange(2)
    task = Task("g", ("a", "b"), rows, rows, np.arange(2, 42), truth, rows[:0])
    monkeypatch.setattr(dense, "static_vectors", lambda texts: vectors)
    answer = partial(dense.on_vectors, Corpus(None, None), Trial(0, "test", 1, "", 0, task))
    assert (answer("regression", c=10).predicted != truth).any()
    assert (answer("soft means", sharpness=20, weight=1, centred=False).predicted == truth).all()
