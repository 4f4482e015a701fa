"""The softmax learner as the paper states it (eq. 10-14): a weight for each (task, class).

It is the oracle for the finite basis, and the peer in the training benchmark.
"""

from itertools import pairwise

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax


def expand(tasks, reading):
    """Every query word's u for every class, and (queries · classes) × those: the word's count."""
    points, counts, lengths = [], [], []
    for task in tasks:
        table = task.tally.statistics(reading)
        for start, stop in pairwise(task.queries.indptr):
            words, n_classes = task.queries.indices[start:stop], task.tally.n_classes
            points.append(table.points[table.places[words].T.ravel()])
            counts.append(np.tile(task.queries.data[start:stop], n_classes))
            lengths += [len(words)] * n_classes
    data = np.concatenate(counts, dtype=float)
    matrix = csr_array((data, np.arange(len(data)), np.cumsum([0, *lengths])))
    return np.concatenate(points), matrix


class DualG:
    def __init__(self, tasks, reading, c, gamma):
        self.reading, self.gamma = reading, gamma
        self.points, self.counts = expand(tasks, reading)
        weights = self.counts.data
        self.mean = np.average(self.points, axis=0, weights=weights)
        self.scale = np.average((self.points - self.mean) ** 2, axis=0, weights=weights) ** 0.5
        answers = np.concatenate([task.answers for task in tasks])
        truth = np.eye(tasks[0].tally.n_classes)[answers]
        gram = self.gram(self.points, self.counts)

        def loss(alpha):
            scores = gram @ alpha
            logs = log_softmax(scores.reshape(truth.shape), axis=1)
            residual = (np.exp(logs) - truth).ravel() + 2 * c * alpha
            return c * alpha @ scores - (logs * truth).sum(), gram @ residual

        options = {"maxiter": 20_000, "maxfun": 20_000, "maxcor": 50}
        self.alpha = minimize(
            loss, np.zeros(len(gram)), jac=True, method="L-BFGS-B", options=options
        ).x

    def gram(self, points, counts, rows_at_once=16):
        ours = (self.points - self.mean) / self.scale
        theirs = (points - self.mean) / self.scale
        if self.gamma is not None:  # so that one product gives −γ‖u − v‖²
            ours = np.column_stack([2 * ours, -(ours**2).sum(axis=1), -np.ones(len(ours))])
            theirs = np.column_stack([theirs, np.ones(len(theirs)), (theirs**2).sum(axis=1)])
            theirs *= self.gamma
        gram = np.empty((counts.shape[0], self.counts.shape[0]))
        for start in range(0, len(gram), rows_at_once):
            block = counts[start : start + rows_at_once]
            kernel = ours @ theirs[block.indices].T
            if self.gamma is not None:
                np.exp(kernel, out=kernel)
            sums = csr_array(
                (block.data, np.arange(block.nnz), block.indptr), (block.shape[0], block.nnz)
            )
            gram[start : start + rows_at_once] = sums @ (self.counts @ kernel).T
        return gram

    def probabilities(self, tasks):
        scores = self.gram(*expand(tasks, self.reading)) @ self.alpha
        return np.exp(log_softmax(scores.reshape(-1, tasks[0].tally.n_classes), axis=1))
