"""scikit-learn's TF-IDF + linear SVM, with each document counted once for all its tasks."""

import json
from functools import cache, lru_cache
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfTransformer
from sklearn.svm import LinearSVC

from fewlabel.study.default_g.peers.linear import fitted_answer
from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.trials import Corpus, Trial
from fewlabel.study.tasks import Task

_LARGE = 1_000  # examples


def svm(
    corpus: Corpus, trial: Trial, terms: str, log: bool, c: float, weights: str | None = "balanced"
) -> Answer:
    """`terms` is "words", "content words", "2-5-grams" or "1-5-grams"."""
    examples, queries = _features(corpus, trial.task, terms, log)
    model = LinearSVC(C=c, class_weight=weights, dual=True, random_state=0, max_iter=5000)
    return fitted_answer(model, examples, trial.task.example_labels, queries)


def usual_and_tuned(corpus: Corpus, trial: Trial, choices: str) -> dict[str, Answer]:
    """Both SVMs at their usual settings and, in small tasks, at those of the `choices` file."""
    tuned = pl.read_parquet(choices, glob=False).filter(pl.col("method").str.ends_with("SVM"))
    tuned = tuned.filter(shots=min(tuned["shots"], key=lambda shots: abs(shots - trial.shots)))
    usual = [{"terms": terms, "log": True, "c": 1} for terms in ("words", "2-5-grams")]
    is_small = len(trial.task.example_rows) <= _LARGE
    tried = {str(s): s for s in [*usual, *map(json.loads, tuned["settings"] if is_small else [])]}
    return {name: svm(corpus, trial, **settings) for name, settings in tried.items()}


@cache
def _words(corpus: Corpus) -> dict[str, csr_array]:
    counts, words = _count(corpus.texts)
    content = np.flatnonzero([word not in ENGLISH_STOP_WORDS for word in words])
    return {"words": counts, "content words": counts[:, content]}


@cache
def _grams(corpus: Corpus) -> dict[str, csr_array]:
    # `char_wb` n-grams never cross a space, so they are counted once for each distinct chunk.
    in_texts, chunks = _count(corpus.texts, token_pattern=r"\S+")
    in_chunks, grams = _count(chunks, analyzer="char_wb", ngram_range=(1, 5))
    counts = in_texts @ in_chunks
    longer = np.flatnonzero([len(gram) > 1 for gram in grams])
    return {"1-5-grams": counts, "2-5-grams": counts[:, longer]}


def _count(texts: Any, **options: Any) -> tuple[csr_array, np.ndarray]:
    vectorizer = CountVectorizer(dtype=np.float32, **options)
    counts = vectorizer.fit_transform([*texts, "never empty"])[:-1]
    return csr_array(counts), vectorizer.get_feature_names_out()


@lru_cache(maxsize=1)
def _features(corpus: Corpus, task: Task, terms: str, log: bool) -> tuple[Any, Any]:
    counts = (_words if terms.endswith("words") else _grams)(corpus)[terms]
    examples = counts[task.example_rows]
    vocabulary = np.unique(examples.indices) if examples.nnz else np.zeros(1, int)
    tfidf = TfidfTransformer(sublinear_tf=log)
    examples = tfidf.fit_transform(examples[:, vocabulary].astype(np.float64))
    queries = tfidf.transform(counts[task.query_rows][:, vocabulary].astype(np.float64))
    if examples.shape[0] ** 2 > examples.nnz:
        return examples, queries
    # The SVM's weights lie in the examples' span. A basis of it gives the same SVM, sooner.
    values, vectors = np.linalg.eigh((examples @ examples.T).toarray())
    kept = values > 1e-9
    basis = vectors[:, kept] / np.sqrt(values[kept])
    return vectors[:, kept] * np.sqrt(values[kept]), (queries @ examples.T) @ basis
