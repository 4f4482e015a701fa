"""scikit-learn's TF-IDF + linear SVM, with each document counted once for all its tasks."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import product
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfTransformer
from sklearn.svm import LinearSVC

from fewlabel.study.default_g.peers.tuning import Candidates
from fewlabel.study.tasks import Task

_COSTS = (1, 0.1, 10)


def word_svms(texts: pl.Series) -> Candidates:
    counts, words = _count(texts)
    content = np.flatnonzero([word not in ENGLISH_STOP_WORDS for word in words])
    return {**_svms(counts, ""), **_svms(counts[:, content], ", no stop words")}


def character_svms(texts: pl.Series) -> Candidates:
    # `char_wb` n-grams never cross a space, so they are counted once for each distinct chunk.
    in_texts, chunks = _count(texts, token_pattern=r"\S+")
    in_chunks, grams = _count(chunks, analyzer="char_wb", ngram_range=(1, 5))
    counts = in_texts @ in_chunks
    longer = np.flatnonzero([len(gram) > 1 for gram in grams])
    return {**_svms(counts[:, longer], ""), **_svms(counts, ", single characters too", [True])}


def _count(texts: Any, **options: Any) -> tuple[csr_array, np.ndarray]:
    vectorizer = CountVectorizer(dtype=np.float32, **options)
    counts = vectorizer.fit_transform([*texts, "never empty"])[:-1]
    return csr_array(counts), vectorizer.get_feature_names_out()


def _svms(counts: csr_array, note: str, logs: Sequence[bool] = (True, False)) -> Candidates:
    features = lru_cache(maxsize=1)(partial(_features, counts))

    def predict(task: Task, sublinear: bool, cost: float) -> np.ndarray:
        examples, queries = features(task, sublinear)
        svm = LinearSVC(C=cost, class_weight="balanced", dual=True, random_state=0, max_iter=5000)
        return svm.fit(examples, task.example_labels).predict(queries)

    return {
        f"C={cost}, {'log' if sublinear else 'raw'} counts{note}": partial(
            predict, sublinear=sublinear, cost=cost
        )
        for sublinear, cost in product(logs, _COSTS)
    }


def _features(counts: csr_array, task: Task, sublinear: bool) -> tuple[Any, Any]:
    examples = counts[task.example_rows]
    vocabulary = np.unique(examples.indices) if examples.nnz else np.zeros(1, int)
    tfidf = TfidfTransformer(sublinear_tf=sublinear)
    examples = tfidf.fit_transform(examples[:, vocabulary].astype(np.float64))
    queries = tfidf.transform(counts[task.query_rows][:, vocabulary].astype(np.float64))
    if examples.shape[0] ** 2 > examples.nnz:
        return examples, queries
    # The SVM's weights lie in the examples' span. A basis of it gives the same SVM, sooner.
    values, vectors = np.linalg.eigh((examples @ examples.T).toarray())
    kept = values > 1e-9
    basis = vectors[:, kept] / np.sqrt(values[kept])
    return vectors[:, kept] * np.sqrt(values[kept]), (queries @ examples.T) @ basis
