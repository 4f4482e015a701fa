"""Each word's share of a class score."""

from itertools import pairwise

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from fewlabel.text.sparse import with_values
from fewlabel.transfer.interface import Examples, Weights
from fewlabel.transfer.scoring import Scoring

EVIDENCE_WORDS = 3
_TOP_WORDS = 30


def lead(scores: np.ndarray) -> np.ndarray:
    """Each class's lead over the mean of the others: with two classes, the log odds."""
    n_classes = scores.shape[-1]
    return (scores - scores.mean(axis=-1, keepdims=True)) * (n_classes / (n_classes - 1))


def word_shares(scoring: Scoring, classes: np.ndarray) -> np.ndarray:
    """For each word of each document, what it adds to the lead of that document's class."""
    matrix = scoring.counts.matrix
    sizes = np.diff(matrix.indptr)
    entry_classes = np.repeat(classes, sizes)
    shares = np.zeros(matrix.nnz)
    for term in scoring.by_word:
        values = term.values.data * np.repeat(term.scales, sizes)
        shares += values * lead(term.weights)[matrix.indices, entry_classes]
    return shares


def strongest_words(scoring: Scoring) -> pl.Series:
    """For each document, the few words with the largest positive shares, joined by commas."""
    counts, matrix = scoring.counts, scoring.counts.matrix
    shares = word_shares(scoring, scoring.scores.argmax(axis=1))
    rows = np.repeat(np.arange(len(counts)), np.diff(matrix.indptr))
    # Rounded, so that equal shares tie in every batch and the first in the alphabet wins.
    left = shares.round(5)
    candidates = pl.concat([counts.words, pl.Series([None], dtype=pl.String)])
    columns = {}
    for rank in range(EVIDENCE_WORDS):
        best = np.zeros(len(counts))
        np.maximum.at(best, rows, left)
        entries = np.flatnonzero((left == best[rows]) & (left > 0))
        entries = entries[np.diff(rows[entries], prepend=-1) > 0]
        chosen = np.full(len(counts), len(counts.words))
        chosen[rows[entries]] = matrix.indices[entries]
        left[entries] = 0
        columns[str(rank)] = candidates.gather(chosen)
    joined = pl.concat_str(pl.all(), separator=", ", ignore_nulls=True)
    return pl.DataFrame(columns).select(evidence=joined).to_series()


def class_words(examples: Examples, weights: Weights) -> list[list[tuple[str, float]]]:
    """For each class, the words that add most to its examples' scores, with that amount."""
    labels, rows = examples.labels, np.arange(len(examples.labels))
    counts = examples.counts.take(rows)
    embeddings = None if examples.embeddings is None else examples.embeddings[rows]
    shares = with_values(counts.matrix, word_shares(weights.score(counts, embeddings), labels))
    means = csr_array((1 / np.bincount(labels)[labels], (labels, rows))) @ shares
    means.sort_indices()
    words, found = counts.words.to_list(), []
    for start, stop in pairwise(means.indptr):
        best = start + np.argsort(-means.data[start:stop], kind="stable")[:_TOP_WORDS]
        pairs = zip(means.indices[best].tolist(), means.data[best].tolist(), strict=True)
        found.append([(words[word], share) for word, share in pairs if share > 0])
    return found
