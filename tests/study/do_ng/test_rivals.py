from pathlib import Path

import numpy as np
import pytest
import yaml
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from fewlabel.study.harness.scoring import Method
from fewlabel.study.harness.trials import load_trials

CONFIG = yaml.safe_load((Path(__file__).parents[3] / "config/experiments.yaml").read_text())
COUNTS, TFIDF = CountVectorizer(), TfidfVectorizer(sublinear_tf=True)
PLAIN = {"fit_intercept": False, "tol": 1e-7, "max_iter": 100_000}
PIPELINES = {
    "tuned naive Bayes": (COUNTS, MultinomialNB(alpha=0.3)),
    "softmax": (COUNTS, LogisticRegression(alpha=1 / 0.3, **PLAIN)),
    "1VA-SVM": (COUNTS, LinearSVC(C=0.3, **PLAIN)),
    "MC-SVM": (COUNTS, LinearSVC(C=0.3, multi_class="crammer_singer", **PLAIN)),
    "TF-IDF + SVM": (TFIDF, LinearSVC(C=0.3)),
    "complement NB": (TFIDF, ComplementNB(alpha=0.3)),
}


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("method", PIPELINES)
def test_a_rival_scores_as_the_plain_pipeline_on_the_texts(
    write_pages, write_tasks, method, classes
):
    corpus = write_pages("web", [20] * classes)
    corpus, (trial, *_) = load_trials(corpus, write_tasks(corpus), ["test"])
    texts, task, entry = corpus.texts, trial.task, CONFIG["methods"][method]

    vectoriser, model = PIPELINES[method]
    make_pipeline(vectoriser, model).fit(texts[task.example_rows], task.example_labels)
    score = getattr(model, "decision_function", None) or model.predict_joint_log_proba
    expected = score(vectoriser.transform(texts[task.query_rows]))
    if expected.ndim == 1:
        expected = np.column_stack([-expected, expected])
    found = Method(entry).answer(corpus, trial, dict.fromkeys(entry["grid"], 0.3)).scores
    np.testing.assert_allclose(found - found[:, :1], expected - expected[:, :1], atol=0.01)
