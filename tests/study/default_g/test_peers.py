import numpy as np
import polars as pl
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from tokenizers import Tokenizer

from fewlabel.study.default_g.peers.dense import regressions, self_trainers, static_vectors
from fewlabel.study.default_g.peers.svm import character_svms, word_svms
from fewlabel.study.default_g.peers.tuning import tune_peers
from fewlabel.study.default_g.trials import load_trials
from fewlabel.study.tasks import Task
from fewlabel.text.vectors import wordllama_table

CHARACTERS = {"analyzer": "char_wb", "ngram_range": (2, 5)}
SINGLES = {"analyzer": "char_wb", "ngram_range": (1, 5), "sublinear_tf": True}


@pytest.mark.parametrize(
    ("make", "name", "options", "cost"),
    [
        (word_svms, "C=1, log counts", {"sublinear_tf": True}, 1),
        (word_svms, "C=10, raw counts, no stop words", {"stop_words": "english"}, 10),
        (character_svms, "C=1, log counts", {"sublinear_tf": True, **CHARACTERS}, 1),
        (character_svms, "C=0.1, raw counts", CHARACTERS, 0.1),
        (character_svms, "C=1, log counts, single characters too", SINGLES, 1),
    ],
)
def test_svms_answer_as_the_ordinary_pipeline(toy, make, name, options, cost):
    texts, trials = load_trials(*toy, ["test"])
    predict = make(texts)[name]
    for task in (trial.task for trial in trials):
        pipeline = make_pipeline(TfidfVectorizer(**options), LinearSVC(C=cost))
        pipeline.fit(texts.gather(task.example_rows), task.example_labels)
        margins = pipeline.decision_function(texts.gather(task.query_rows))
        chosen = margins[np.arange(len(margins)), predict(task)]
        np.testing.assert_allclose(chosen, margins.max(axis=1), atol=1e-3)  # ties may fall apart


def test_svms_survive_examples_without_words():
    rows = np.arange(2)
    task = Task("g", ("a", "b"), rows, rows, rows + 2, rows, rows[:0])
    for predict in word_svms(pl.Series(["a", "?", "some text", ""])).values():
        assert predict(task).shape == (2,)


def test_static_vectors_are_wordllamas_own():
    from wordllama.config import Config
    from wordllama.inference import WordLlamaInference

    texts = ["My card was STOLEN!", "the the the end", "東京の天気"]
    own = WordLlamaInference(
        wordllama_table().vectors,
        Config.l2_supercat,
        Tokenizer.from_str(wordllama_table().tokenizer.to_str()),
    )
    found = static_vectors(pl.Series([*texts, ""]))
    np.testing.assert_allclose(found[:3], own.embed(texts, norm=True), atol=1e-5)
    assert not found[3].any()


def test_soft_self_training_finds_the_clusters_that_examples_miss():
    angles = np.radians([35, 130, *np.linspace(-10, 10, 20), *np.linspace(75, 110, 20)])
    vectors = np.column_stack([np.cos(angles), np.sin(angles)])
    truth, rows = np.repeat([0, 1], 20), np.arange(2)
    task = Task("g", ("a", "b"), rows, rows, np.arange(2, 42), truth, rows[:0])
    assert (regressions(vectors)["C=10"](task) != truth).any()
    assert (self_trainers(vectors)["soft, sharpness=20, weight=1"](task) == truth).all()


def test_tuning_looks_only_at_holdout_tasks(toy):
    trials = load_trials(*toy)[1]
    holdout = {trial.task for trial in trials if trial.kind == "holdout"}

    def right_on(held_out):
        return lambda task: task.query_labels + ((task in holdout) != held_out)

    candidates = {"good on test": right_on(False), "good on holdout": right_on(True)}
    peers = {"weak": {"only": right_on(False)}, "strong": candidates}
    tuned, chosen = tune_peers(peers, trials)
    assert set(chosen.filter(method="strong")["settings"]) == {"good on holdout"}
    assert list(tuned[2]) == ["strong", "weak"]
