"""One label for each document from several classifiers' votes, by MECAC's clustering."""

from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
import pandas as pd

from fewlabel.ensemble.coassociation import Reading
from fewlabel.ensemble.partition import can_cluster, partition
from fewlabel.ensemble.plurality import informed_plurality, plurality
from fewlabel.ensemble.votes import VotePatterns, find_patterns
from fewlabel.errors import InputError


@dataclass(frozen=True, eq=False)
class Clustering:
    """The clusters behind a consensus.

    Attributes
    ----------
    labels : ndarray of shape (n_documents,)
        The consensus.
    clusters : ndarray of shape (n_documents,)
        Each document's cluster, numbered from 0.
    names : ndarray of shape (n_clusters,)
        Each cluster's label.
    agreement : ndarray of shape (n_clusters,)
        The share of all votes in each cluster that are for its name.
    """

    labels: np.ndarray
    clusters: np.ndarray
    names: np.ndarray
    agreement: np.ndarray

    def statistics(self, truth: Any = None) -> pd.DataFrame:
        """A row for each cluster: its name, size and agreement.

        ``overruled`` counts the documents that did not take the name, as no classifier gave it to
        them. Given the true labels, ``purity`` is the share of the cluster's commonest class.
        """
        sizes = np.bincount(self.clusters)
        overruled = np.bincount(self.clusters, self.labels != self.names[self.clusters])
        table = pd.DataFrame({"name": self.names, "size": sizes, "agreement": self.agreement})
        table["overruled"] = overruled.astype(int)
        if truth is not None:
            truth = np.asarray(truth).ravel()
            if len(truth) != len(self.clusters):
                raise InputError(f"{len(truth)} true labels for {len(self.clusters)} documents")
            counts = pd.Series(truth).groupby(self.clusters).value_counts()
            table["purity"] = counts.groupby(level=0).max() / table["size"]
        return table.rename_axis("cluster")


def consensus(votes: Any, reading: Reading = "usual") -> np.ndarray:
    """A label for each document, from a classifiers × documents table of labels.

    Documents are clustered by k-means on their co-association, without building that matrix. A
    cluster takes the first classifier's most frequent label in it. A document never gets a label
    that no classifier gave it, so a unanimous vote always stands.

    That is the paper's method, which is for up to four classifiers and a batch of documents. With
    more classifiers, or too few documents to cluster, each takes its most frequent vote.

    Parameters
    ----------
    votes : array-like of shape (n_classifiers, n_documents)
    reading : {"usual", "slides"}
        What counts as agreement: one classifier giving two documents the same label, or one
        classifier's label of the first matching a later classifier's label of the second.

    Examples
    --------
    >>> consensus([[0, 1, 1, 0, 1], [1, 0, 1, 0, 1], [1, 1, 0, 1, 1]]).tolist()
    [0, 0, 1, 0, 1]
    """
    return cluster_votes(votes, reading).labels


def cluster_votes(votes: Any, reading: Reading = "usual") -> Clustering:
    """As `consensus`, with the clusters and their statistics."""
    check_reading(reading)
    patterns = find_patterns(votes)
    classes, counts = patterns.classes, patterns.counts
    if not len(counts):
        return Clustering(classes, patterns.of_document, classes, np.zeros(0))
    if can_cluster(patterns):
        clusters = pd.factorize(partition(patterns, reading))[0]
        names = _name_clusters(patterns, clusters)
        # k-means can swallow a rare class, whose documents would take a name that none voted for.
        named = names[clusters]
        labels = np.where((patterns.votes == named).any(axis=0), named, plurality(patterns))
    else:
        labels = informed_plurality(patterns)
        clusters, names = pd.factorize(labels)
    agreeing = (patterns.votes == names[clusters]).mean(axis=0)
    agreement = np.bincount(clusters, agreeing * counts) / np.bincount(clusters, counts)
    documents = patterns.of_document
    return Clustering(classes[labels][documents], clusters[documents], classes[names], agreement)


def _name_clusters(patterns: VotePatterns, clusters: np.ndarray) -> np.ndarray:
    """The first classifier's most frequent label in each. All the votes break a tie."""
    shape = (clusters.max() + 1, len(patterns.classes))
    tallies = [
        np.bincount(clusters * shape[1] + vote, patterns.counts, np.prod(shape)).reshape(shape)
        for vote in patterns.votes
    ]
    is_leading = tallies[0] == tallies[0].max(axis=1, keepdims=True)
    return np.where(is_leading, sum(tallies), -1).argmax(axis=1)


def check_reading(reading: object) -> None:
    if reading not in get_args(Reading):
        raise InputError(f"reading must be 'usual' or 'slides', not {reading!r}")
