"""The paper's five baselines and two present-day controls."""

import warnings
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import ComplementNB
from sklearn.svm import LinearSVC

from fewlabel.study.do_ng import names
from fewlabel.transfer.do_ng.fixed import NaiveBayes, Tfidf
from fewlabel.transfer.do_ng.problems import SolvedTask


class Features:
    """A task's (examples, queries) in each form that a method needs, made once."""

    def __init__(self, task: SolvedTask) -> None:
        self.task = task
        self.counts = (task.tally.documents.matrix.astype(float), task.queries.astype(float))

    @cached_property
    def tfidf(self) -> tuple[csr_array, csr_array]:
        transformer = TfidfTransformer(sublinear_tf=True).fit(self.counts[0])
        return transformer.transform(self.counts[0]), transformer.transform(self.counts[1])

    @cached_property
    def spanned_counts(self) -> tuple[np.ndarray, np.ndarray]:
        return in_span(*self.counts)

    @cached_property
    def spanned_tfidf(self) -> tuple[np.ndarray, np.ndarray]:
        return in_span(*self.tfidf)


def in_span(examples: csr_array, queries: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Coordinates in an orthonormal basis of the examples' span.

    An L2-penalised linear model has its weights in that span, so it gives the same scores there,
    from twenty columns in place of thousands.
    """
    gram = (examples @ examples.T).toarray()
    values, vectors = np.linalg.eigh(gram)
    kept = values > 1e-10 * values[-1]
    basis = vectors[:, kept] / np.sqrt(values[kept])
    return gram @ basis, (queries @ examples.T).toarray() @ basis


class Rival(NamedTuple):
    parameter: str | None  # the key of its values in the grid
    scores: Callable[[Features, Any], np.ndarray]


def rival_scores(method: str, features: Features, value: float | None) -> np.ndarray:
    """Queries × classes."""
    task = features.task
    if not task.queries.nnz:
        return np.zeros((len(task.answers), task.tally.n_classes))
    # Checking the arguments would take longer than the fit.
    with (
        config_context(assume_finite=True, skip_parameter_validation=True),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "The number of unique classes")  # few examples a class
        warnings.simplefilter("once", ConvergenceWarning)
        return RIVALS[method].scores(features, value)


def _linear(model: Any, pair: tuple[np.ndarray, np.ndarray], features: Features) -> np.ndarray:
    scores = model.fit(pair[0], features.task.tally.labels).decision_function(pair[1])
    return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores


def _svm(c: float, **options: Any) -> LinearSVC:
    return LinearSVC(C=c, dual=True, max_iter=20_000, random_state=0, **options)


def _bayes(features: Features, smoothing: float) -> np.ndarray:
    return features.task.queries @ NaiveBayes(smoothing).theta(features.task.tally)


def _tfidf(features: Features, _: None) -> np.ndarray:
    return features.task.queries @ Tfidf().theta(features.task.tally)


def _softmax(features: Features, c: float) -> np.ndarray:
    model = LogisticRegression(C=c, fit_intercept=False, max_iter=2_000)
    return _linear(model, features.spanned_counts, features)


def _one_vs_all(features: Features, c: float) -> np.ndarray:
    return _linear(_svm(c, fit_intercept=False), features.spanned_counts, features)


def _multiclass(features: Features, c: float) -> np.ndarray:
    model = _svm(c, fit_intercept=False, multi_class="crammer_singer")
    return _linear(model, features.spanned_counts, features)


def _pipeline(features: Features, c: float) -> np.ndarray:
    return _linear(_svm(c), features.spanned_tfidf, features)


def _complement(features: Features, smoothing: float) -> np.ndarray:
    examples, queries = features.tfidf
    model = ComplementNB(alpha=smoothing).fit(examples, features.task.tally.labels)
    return model.predict_joint_log_proba(queries)


RIVALS = {
    names.BAYES: Rival("smoothing", _bayes),
    names.TFIDF: Rival(None, _tfidf),
    names.SOFTMAX: Rival("c", _softmax),
    names.ONE_VS_ALL: Rival("c", _one_vs_all),
    names.MULTICLASS: Rival("c", _multiclass),
    names.PIPELINE: Rival("c", _pipeline),
    names.COMPLEMENT: Rival("smoothing", _complement),
}
