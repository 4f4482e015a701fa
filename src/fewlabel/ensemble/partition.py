"""k-means on the co-association matrix, computed on vote patterns.

Documents with the same votes have the same row and the same column. So it is enough to cluster
the patterns, weighted by their counts, with each column scaled by the root of its count.
"""

import numpy as np

from fewlabel.ensemble.coassociation import Reading, agreements, weight_of_agreements
from fewlabel.ensemble.votes import VotePatterns

MAX_EXACT_PATTERNS = 2_000
_MOST_CLASSIFIERS = 4
_DOCUMENTS_A_CLUSTER = 10  # the fewest, with more than the paper's two clusters
_EVERY_START_UP_TO = 32  # patterns
_BATCH = 500


def can_cluster(patterns: VotePatterns) -> bool:
    """Whether these votes are within the reach of the paper's method.

    With more classifiers, 2^(a−1) lets a document's agreement with itself drown all else. With
    fewer documents, a cluster is little more than the first classifier's vote.
    """
    n_classifiers, n_patterns = patterns.votes.shape
    n_documents, n_labels = len(patterns.of_document), len(patterns.classes)
    return (
        n_classifiers <= _MOST_CLASSIFIERS
        and 2 <= n_labels <= n_patterns
        and n_documents > n_labels**2  # the paper's own example has five, in two clusters
        and (n_labels == 2 or n_documents >= _DOCUMENTS_A_CLUSTER * n_labels)
    )


def partition(patterns: VotePatterns, reading: Reading) -> np.ndarray:
    """Each pattern's cluster. There are at most as many clusters as labels that got a vote."""
    sample, weights = _sample(patterns.counts)
    columns = np.ascontiguousarray(patterns.votes[:, sample])
    count = agreements(columns, columns, reading)
    weight_of, scale = weight_of_agreements(int(count.max())), np.sqrt(weights)
    points = weight_of[count] * scale
    n_clusters = min(len(patterns.classes), len({row.tobytes() for row in count}))

    if n_clusters == 2 and len(points) <= _EVERY_START_UP_TO:
        return _two_means(points, weights)
    from sklearn.cluster import KMeans  # slow to import, and two classes seldom need it

    starts = 10 if len(points) * n_clusters <= 20_000 else 2
    kmeans = KMeans(n_clusters, n_init=starts, random_state=0).fit(points, sample_weight=weights)
    if len(sample) == len(patterns.counts):
        return kmeans.labels_.astype(np.intp)

    centres = kmeans.cluster_centers_
    directions, offsets = (centres * scale).T.astype(np.float32), (centres**2).sum(axis=1) / 2
    weight_of = weight_of.astype(np.float32)
    clusters = np.empty(len(patterns.counts), np.intp)
    for start in range(0, len(clusters), _BATCH):
        count = agreements(patterns.votes[:, start : start + _BATCH], columns, reading)
        rows = weight_of.take(count, mode="clip")
        clusters[start : start + _BATCH] = (rows @ directions - offsets).argmax(axis=1)
    return clusters


def _sample(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The patterns to cluster and their weights: all of them, or else a priority sample.

    Such a sample keeps every frequent pattern, and its weights estimate any total without bias.
    """
    if len(counts) <= MAX_EXACT_PATTERNS:
        return np.arange(len(counts)), counts.astype(float)
    priority = counts / (1 - np.random.default_rng(0).random(len(counts)))
    order = np.argpartition(-priority, MAX_EXACT_PATTERNS)
    sample = np.sort(order[:MAX_EXACT_PATTERNS])
    return sample, np.maximum(counts[sample], priority[order[MAX_EXACT_PATTERNS]])


def _two_means(points: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Lloyd's algorithm from every pair of points at once, keeping the best result.

    On so few points that is quicker than one call of scikit-learn's KMeans, and needs no seed.
    """
    points = points - np.average(points, axis=0, weights=weights)
    distances = ((points[:, None] - points) ** 2).sum(axis=2)
    first, second = np.nonzero(np.triu(distances))
    sides = distances[second] < distances[first]  # starts × points
    for _ in range(300):
        mass = (sides @ weights)[:, None]
        total = (sides * weights) @ points  # the other side's total is its negative
        inside, outside = total / mass, -total / (weights.sum() - mass)
        midway = (inside**2 - outside**2).sum(axis=1, keepdims=True) / 2
        before, sides = sides, (inside - outside) @ points.T > midway
        if np.array_equal(before, sides):
            break
    explained = ((inside - outside) * total).sum(axis=1)
    # Rounded, so that the first of equally good splits wins on every machine.
    return sides[np.round(explained / explained.max(), 9).argmax()].astype(np.intp)
