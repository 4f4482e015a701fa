import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from fewlabel.study.corpus import load_corpus
from fewlabel.study.do_ng import names
from fewlabel.study.do_ng.rivals import Features, rival_scores
from fewlabel.study.do_ng.solved import StoredTasks, credit
from fewlabel.study.tasks import load_tasks

COUNTS, TFIDF = CountVectorizer(), TfidfVectorizer(sublinear_tf=True)
PLAIN = {"C": 0.3, "fit_intercept": False, "tol": 1e-7, "max_iter": 100_000}
PIPELINES = {
    names.BAYES: (COUNTS, MultinomialNB(alpha=0.3)),
    names.SOFTMAX: (COUNTS, LogisticRegression(**PLAIN)),
    names.ONE_VS_ALL: (COUNTS, LinearSVC(**PLAIN)),
    names.MULTICLASS: (COUNTS, LinearSVC(multi_class="crammer_singer", **PLAIN)),
    names.PIPELINE: (TFIDF, LinearSVC(C=0.3)),
    names.COMPLEMENT: (TFIDF, ComplementNB(alpha=0.3)),
}


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("method", PIPELINES)
def test_a_rival_scores_as_the_plain_pipeline_on_the_texts(
    write_corpus, write_tasks, method, classes
):
    corpus = write_corpus("web", [20] * classes)
    tasks, texts = write_tasks(corpus), load_corpus(corpus)["text"]
    task = load_tasks(tasks)["test 2"][0]
    solved = next(StoredTasks(corpus, tasks, ("test",)).solved("test"))

    vectoriser, model = PIPELINES[method]
    make_pipeline(vectoriser, model).fit(texts[task.example_rows], task.example_labels)
    score = getattr(model, "decision_function", None) or model.predict_joint_log_proba
    expected = score(vectoriser.transform(texts[task.query_rows]))
    if expected.ndim == 1:
        expected = np.column_stack([-expected, expected])
    found = rival_scores(method, Features(solved), 0.3)
    np.testing.assert_allclose(found - found[:, :1], expected - expected[:, :1], atol=0.01)


def test_ties_share_the_credit():
    scores = np.array([[0.1 + 0.2, 0.3, 0], [0, 0, 0], [1, 2, -np.inf], [1, 2, 0]])
    np.testing.assert_allclose(credit(scores, np.array([1, 2, 1, 0])), [1 / 2, 1 / 3, 1, 0])
