"""The plain vote: each document's most frequent label."""

from typing import Any

import numpy as np
import pandas as pd

from fewlabel.ensemble.votes import VotePatterns, find_patterns

_VOTES_AT_ONCE = 500_000
_IMAGINED_DOCUMENTS = 5  # so that a few documents say little about a classifier or a label


def majority_vote(votes: Any) -> np.ndarray:
    """Each document's most frequent vote. The earliest classifier breaks a tie."""
    patterns = find_patterns(votes)
    return patterns.classes[plurality(patterns)[patterns.of_document]]


def plurality(patterns: VotePatterns) -> np.ndarray:
    """Each pattern's most frequent vote. The earliest classifier breaks a tie."""
    return _vote_of(patterns.votes, _leading(patterns.votes).argmax(axis=0))


def informed_plurality(patterns: VotePatterns) -> np.ndarray:
    """As `plurality`, but the documents without a tie decide the others, by naive Bayes.

    A tie goes to the label that wins more often, and whose voters are more often on the winning
    side. The earliest classifier's label has a head start, which fades as the batch grows.
    """
    votes, leading = patterns.votes, _leading(patterns.votes)
    labels = _vote_of(votes, leading.argmax(axis=0))
    winning = votes == labels
    tied = (leading & ~winning).any(axis=0)
    clear = np.where(tied, 0, patterns.counts)
    wins = np.bincount(labels, clear, len(patterns.classes)) + _IMAGINED_DOCUMENTS
    right = np.array([clear[row].sum() for row in winning]) + _IMAGINED_DOCUMENTS
    skill = np.log(right / (clear.sum() + 2 * _IMAGINED_DOCUMENTS - right))
    head_start = 2 * _IMAGINED_DOCUMENTS / (clear.sum() + _IMAGINED_DOCUMENTS)
    for part in _parts(votes, np.flatnonzero(tied)):
        evidence = _support(votes[:, part], skill) + np.log(wins)[votes[:, part]]
        evidence += head_start * winning[:, part]
        best = np.where(leading[:, part], evidence.round(9), -np.inf).argmax(axis=0)
        labels[part] = _vote_of(votes[:, part], best)
    return labels


def _leading(votes: np.ndarray) -> np.ndarray:
    """Whether each vote is for a label that no other outnumbers in its column."""
    leading = np.empty(votes.shape, bool)
    for part in _parts(votes, np.arange(votes.shape[1])):
        support = _support(votes[:, part], np.ones(len(votes)))
        leading[:, part] = support == support.max(axis=0)
    return leading


def _support(votes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each vote, the total weight of the classifiers that give its column the same label."""
    n_columns = votes.shape[1]
    # Hashed, so that the work grows with neither the labels nor the square of the classifiers.
    sides = pd.factorize((votes.astype(np.int64) * n_columns + np.arange(n_columns)).ravel())[0]
    return np.bincount(sides, np.repeat(weights, n_columns))[sides].reshape(votes.shape)


def _parts(votes: np.ndarray, columns: np.ndarray) -> list[np.ndarray]:
    step = _VOTES_AT_ONCE // len(votes)
    return [columns[start : start + step] for start in range(0, len(columns), step)]


def _vote_of(votes: np.ndarray, classifiers: np.ndarray) -> np.ndarray:
    return votes[classifiers, np.arange(votes.shape[1])]
