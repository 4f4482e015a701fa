"""`consensus` on the votes of four classifiers, each of which guesses 30% of the time."""

from collections.abc import Iterator

import numpy as np

from benchmarks.clock import Clock
from benchmarks.harness import Bench, Result
from fewlabel import consensus
from fewlabel.ensemble.coassociation import coassociation


def run(bench: Bench) -> Iterator[Result]:
    size = bench.size(8_000, least=100)
    ours, theirs = bench.call(on_patterns, size, 2, 21), bench.call(on_full_matrix, size)
    peer = "the full matrix and one start of scikit-learn's k-means"
    yield Result(f"Python: consensus on {size:,} documents", ours, peer, theirs)

    size = bench.size(100_000, least=100)
    for classes, repeats in (2, 9), (150, 1):
        tenth, whole = (bench.call(on_patterns, n, classes, repeats) for n in (size, 10 * size))
        work = f"Python: consensus on {10 * size:,} documents in {classes} classes"
        yield Result(work, whole, f"itself on {size:,}", tenth)


def noisy_votes(size: int, classes: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    truth, guesses = rng.integers(classes, size=size), rng.integers(classes, size=(4, size))
    return truth, np.where(rng.random((4, size)) < 0.3, guesses, truth)


def on_patterns(clock: Clock, size: int, classes: int, repeats: int) -> float:
    truth, votes = noisy_votes(size, classes)
    consensus(votes[:, :100])  # imports what it needs
    for _ in range(repeats):
        with clock:
            labels = consensus(votes)
    return float(np.mean(labels == truth))


def on_full_matrix(clock: Clock, size: int) -> float:
    from sklearn.cluster import KMeans

    truth, votes = noisy_votes(size, 2)
    with clock:
        small = votes.astype(np.uint8)
        matrix = coassociation(small, small)
        clusters = KMeans(2, n_init=1, random_state=0, copy_x=False).fit_predict(matrix)
        names = np.array([np.bincount(votes[0][clusters == side]).argmax() for side in (0, 1)])
    return float(np.mean(names[clusters] == truth))
