"""MECAC as a scikit-learn estimator."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.ensemble import VotingClassifier

from fewlabel.ensemble.coassociation import Reading
from fewlabel.ensemble.consensus import Clustering, check_reading, cluster_votes


class MECAC(VotingClassifier):
    """An ensemble that clusters documents by how its classifiers voted on them.

    It labels a batch as a whole: where the classifiers disagree, a document's label can depend
    on the other documents given to the same call of `predict`. With more than four classifiers, or
    too few documents to cluster, it is the plain vote; see `consensus`.

    Parameters
    ----------
    estimators : list of (name, estimator)
        As `VotingClassifier` takes them. The first names the clusters, so put the best first.
    reading : {"usual", "slides"}, default="usual"
        What counts as agreement; see `consensus`.
    n_jobs : int, optional
        How many classifiers to train at once; -1 uses every core.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    estimators_ : list of fitted classifiers
    named_estimators_ : Bunch of the same, by name

    References
    ----------
    L. Moreira-Matias, J. Mendes-Moreira, J. Gama and P. Brazdil, "Text Categorization Using an
    Ensemble Classifier Based on a Mean Co-association Matrix", MLDM 2012.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from sklearn.svm import SVC
    >>> model = MECAC([("svm", SVC()), ("bayes", GaussianNB())])
    >>> model.fit([[0], [1], [8], [9]], ["low", "low", "high", "high"]).predict([[2], [7]]).tolist()
    ['low', 'high']
    """

    # VotingClassifier trains the members and collects their votes. Its other options are fixed.
    voting = "hard"
    weights = None
    flatten_transform = True
    verbose = False

    def __init__(
        self,
        estimators: Sequence[tuple[str, Any]],
        *,
        reading: Reading = "usual",
        n_jobs: int | None = None,
    ) -> None:
        self.estimators = estimators
        self.reading = reading
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any, **fit_params: Any) -> Self:
        """Train every classifier on `X`, which is whatever they take: texts or features."""
        check_reading(self.reading)
        super().fit(X, y, **fit_params)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """The consensus label of each document of this batch."""
        return self.cluster(X).labels

    def cluster(self, X: Any) -> Clustering:
        """The batch's labels, with its clusters and their statistics."""
        codes = np.asarray(self.transform(X)).T
        found = cluster_votes(codes, self.reading)
        labels, names = self.classes_[found.labels], self.classes_[found.names]
        return Clustering(labels, found.clusters, names, found.agreement)

    def votes(self, X: Any) -> np.ndarray:
        """Classifiers × documents: each classifier's own label."""
        codes = np.asarray(self.transform(X)).T
        return self.classes_[codes]
