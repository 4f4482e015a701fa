"""The usual classifier, TF-IDF with a linear SVM, to set beside ours."""

import warnings

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from fewlabel.assess.folds import Fold

_LONG_TEXT_WORDS, _MANY_WORDS = 50, 50_000


class Rival:
    """On the terms that suit the texts, so that the comparison is a fair one.

    Character n-grams are the stronger on a few short texts and on scripts without spaces.
    """

    def __init__(self, texts: pl.Series, labels: np.ndarray, distinct: np.ndarray) -> None:
        plain = texts.gather(distinct).str.normalize("NFKC").to_list()
        words = sum(len(text.split()) for text in plain)
        spaced = sum(map(len, plain)) < 15 * words
        by_word = spaced and words > min(_LONG_TEXT_WORDS * len(plain), _MANY_WORDS)
        terms = (
            {"token_pattern": r"\w+|\S"}
            if by_word
            else {"analyzer": "char_wb", "ngram_range": (2, 5)}
        )
        self._values = TfidfVectorizer(sublinear_tf=True, **terms).fit_transform(plain)
        self._labels = labels
        self._places = np.zeros(len(texts), np.intp)
        self._places[distinct] = np.arange(len(distinct))

    def predict(self, fold: Fold) -> np.ndarray:
        svm = self._fit(fold, self._labels[fold.train])
        return np.asarray(svm.predict(self._values[self._places[fold.test]]))

    def each_label(self, fold: Fold) -> np.ndarray:
        """Texts × classes of scores, from an SVM a class, where the labels are such a matrix."""
        hidden = self._values[self._places[fold.test]]
        columns = [
            self._fit(fold, has).decision_function(hidden)
            if has.any() and not has.all()
            else np.full(len(fold.test), np.inf if has.all() else -np.inf)
            for has in self._labels[fold.train].T
        ]
        return np.column_stack(columns)

    def _fit(self, fold: Fold, labels: np.ndarray) -> LinearSVC:
        svm = LinearSVC(class_weight="balanced", random_state=0, max_iter=5_000)
        with warnings.catch_warnings():  # few-shot tasks have many classes for their rows
            warnings.filterwarnings("ignore", "The number of unique classes")
            return svm.fit(self._values[self._places[fold.train]], labels)
