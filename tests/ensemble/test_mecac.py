import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from fewlabel import MECAC, FewShotClassifier, consensus
from fewlabel.errors import InputError

TOPICS = {"farm": "wheat grain harvest", "bank": "interest rate loan", "oil": "crude barrel well"}
TEXTS = [f"{words} note{number}" for words in TOPICS.values() for number in range(6)]
LABELS = np.repeat(list(TOPICS), 6).tolist()


def members():
    return [("svm", LinearSVC()), ("knn", KNeighborsClassifier(3)), ("bayes", MultinomialNB())]


def on_texts():
    own = [(name, make_pipeline(TfidfVectorizer(), member)) for name, member in members()]
    return MECAC([*own, ("few", FewShotClassifier(g="naive-bayes"))])


@parametrize_with_checks(
    [MECAC([("ridge", RidgeClassifier()), ("tree", DecisionTreeClassifier(random_state=0))])],
    expected_failed_checks=lambda _: {"check_methods_subset_invariance": "labels a whole batch"},
)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("reading", ["usual", "slides"])
def test_predicts_the_consensus_of_members_trained_alone(reading):
    X, y = make_classification(200, n_informative=4, n_classes=3, random_state=0)
    y = np.array(["c", "a", "b"])[y]
    named = [("lr", LogisticRegression()), ("knn", KNeighborsClassifier()), ("nb", GaussianNB())]
    votes = np.array([clone(member).fit(X[:60], y[:60]).predict(X[60:]) for _, member in named])
    model = MECAC(named, reading=reading).fit(X[:60], y[:60])
    assert (model.votes(X[60:]) == votes).all()
    assert (model.predict(X[60:]) == consensus(votes, reading)).all()
    assert model.cluster(X[60:]).statistics()["size"].sum() == 140


@pytest.mark.parametrize("column", [list, np.array, pd.Series, pl.Series])
@pytest.mark.parametrize("labels", [LABELS, np.repeat([30, -1, 7], 6).tolist()])
def test_columns_of_any_kind(column, labels):
    model = on_texts().fit(column(TEXTS), column(labels))
    assert model.classes_.tolist() == sorted(set(labels))
    assert model.predict(column(TEXTS)).tolist() == labels
    assert model.predict(column(TEXTS[:1])).tolist() == labels[:1]


@pytest.mark.slow
def test_clone_pickle_and_parallel_training():
    model = clone(on_texts().set_params(n_jobs=2, reading="slides")).fit(TEXTS, LABELS)
    restored = pickle.loads(pickle.dumps(model))
    assert restored.reading == "slides"
    assert restored.predict(TEXTS).tolist() == LABELS


def test_pipeline_search_and_cross_validation():
    pipeline = make_pipeline(TfidfVectorizer(), MECAC(members()))
    grid = {"mecac__reading": ["usual", "slides"], "mecac__svm__C": [2], "mecac__knn": ["drop"]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(TEXTS, LABELS)
    assert search.best_estimator_[-1].named_estimators_["svm"].C == 2
    assert len(search.best_estimator_[-1].estimators_) == 2
    assert cross_val_score(on_texts(), TEXTS, LABELS, cv=2).tolist() == [1, 1]


def test_an_unknown_reading_is_refused_before_training():
    with pytest.raises(InputError, match="'usual' or 'slides'"):
        MECAC(members(), reading="paper").fit(TEXTS, LABELS)
