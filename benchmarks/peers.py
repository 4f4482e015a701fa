"""The ordinary scikit-learn pipeline."""

from typing import Any

TFIDF_SVM = "scikit-learn TF-IDF + SVM"


def tfidf_svm() -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    return make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC(random_state=0))
