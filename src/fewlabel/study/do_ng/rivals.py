"""The paper's baselines and the present-day controls."""

import warnings
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer

from fewlabel.study.do_ng.solved import solved
from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.trials import Corpus, Trial
from fewlabel.study.tasks import Task
from fewlabel.transfer.do_ng.fixed import NaiveBayes, Tfidf


def naive_bayes(corpus: Corpus, trial: Trial, smoothing: float) -> Answer:
    tally, queries, _ = solved(corpus, trial.task)
    return Answer.from_scores(queries @ NaiveBayes(smoothing).theta(tally))


def tfidf(corpus: Corpus, trial: Trial) -> Answer:
    tally, queries, _ = solved(corpus, trial.task)
    return Answer.from_scores(queries @ Tfidf().theta(tally))


def softmax(corpus: Corpus, trial: Trial, C: float) -> Answer:
    """Tuned by C, as the SVMs are."""
    settings: dict[str, Any] = {"alpha": 1 / C, "fit_intercept": False, "max_iter": 2000}
    return estimator(
        corpus, trial, "sklearn.linear_model.LogisticRegression", span=True, **settings
    )


def estimator(
    corpus: Corpus,
    trial: Trial,
    model: str,
    weighted: bool = False,
    span: bool = False,
    **settings: Any,
) -> Answer:
    """A scikit-learn `model` on the counts, or `weighted` by TF-IDF. See `in_span` for `span`."""
    task = trial.task
    if not solved(corpus, task).queries.nnz:
        return Answer.from_scores(np.zeros((len(task.query_rows), task.n_classes)))
    # Checking the arguments would take longer than the fit.
    with (
        config_context(assume_finite=True, skip_parameter_validation=True),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "The number of unique classes")  # few examples a class
        warnings.simplefilter("once", ConvergenceWarning)
        examples, queries = _features(corpus, task, weighted, span)
        fitted = resolve_name(model)(**settings).fit(examples, task.example_labels)
        scorers = ("decision_function", "predict_joint_log_proba", "predict_proba")
        scores = next(getattr(fitted, name) for name in scorers if hasattr(fitted, name))(queries)
    return Answer.from_scores(np.column_stack([-scores, scores]) if scores.ndim == 1 else scores)


@lru_cache(maxsize=4)
def _features(corpus: Corpus, task: Task, weighted: bool, span: bool) -> tuple[Any, Any]:
    if span:
        return in_span(*_features(corpus, task, weighted, False))
    tally, queries, _ = solved(corpus, task)
    examples, queries = tally.documents.matrix.astype(float), queries.astype(float)
    if weighted:
        transformer = TfidfTransformer(sublinear_tf=True).fit(examples)
        return transformer.transform(examples), transformer.transform(queries)
    return examples, queries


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
