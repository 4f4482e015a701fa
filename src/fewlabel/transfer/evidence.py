"""Each word's share of a class's score."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from fewlabel.text.columns import gather
from fewlabel.text.sparse import with_values
from fewlabel.transfer.interface import Examples
from fewlabel.transfer.scoring import Scoring

EVIDENCE_WORDS = 3
_TOP_WORDS = 30
_FAINTEST = 0.1  # of the strongest word's share


def word_shares(scoring: Scoring, rows: np.ndarray, classes: np.ndarray) -> csr_array:
    """Pairs of a document and a class × words: what each word adds to that class's lead."""
    term = scoring.by_word
    values = term.values[rows]
    sizes, leads = np.diff(values.indptr), scoring.lead(term.weights)
    by_view = leads[values.indices, :, classes.repeat(sizes)]
    shares = np.einsum("ev,ev->e", by_view, term.scales[rows].repeat(sizes, axis=0))
    return with_values(values, (shares * values.data).astype(float))


def strongest_words(scoring: Scoring, rows: np.ndarray, classes: np.ndarray) -> list[str]:
    """For each pair of a document and a class, the few words most for it, joined by commas.

    A word like "the" is shown only where no other speaks for the class.
    """
    shares, words = word_shares(scoring, rows, classes), scoring.counts.words
    pairs = np.repeat(np.arange(len(rows)), np.diff(shares.indptr))
    # Rounded, so that equal shares tie in every batch and the first in the alphabet wins.
    left = shares.data.round(5)
    if scoring.is_plain is not None:
        is_plain = scoring.is_plain[shares.indices]
        has_others = np.bincount(pairs, (left > 0) & ~is_plain, len(rows)) > 0
        left[is_plain & has_others[pairs]] = 0
    columns, floor = [], np.zeros(len(rows))
    for _ in range(EVIDENCE_WORDS):
        best = np.zeros(len(rows))
        np.maximum.at(best, pairs, left)
        floor = np.maximum(floor, _FAINTEST * best)
        entries = np.flatnonzero((left == best[pairs]) & (left > floor[pairs]))
        entries = entries[np.diff(pairs[entries], prepend=-1) > 0]
        chosen = np.full(len(rows), len(words))
        chosen[pairs[entries]] = shares.indices[entries]
        left[entries] = 0
        columns.append(gather([*words, ""], chosen))
    return [", ".join(filter(None, found)) for found in zip(*columns, strict=True)]


def class_words(scoring: Scoring, examples: Examples) -> list[list[tuple[str, float]]]:
    """For each class, the words that add most to its examples' scores, with that amount."""
    rows, classes = np.nonzero(examples.members)
    parts = (1 / np.bincount(classes)[classes], (classes, np.arange(len(rows))))
    means = csr_array(parts, (examples.n_classes, len(rows))) @ word_shares(scoring, rows, classes)
    means.sort_indices()
    if scoring.is_plain is not None:
        means.data *= ~scoring.is_plain[means.indices]
    words, found = scoring.counts.words, []
    for start, stop in pairwise(means.indptr):
        best = start + np.argsort(-means.data[start:stop], kind="stable")[:_TOP_WORDS]
        pairs = zip(means.indices[best].tolist(), means.data[best].tolist(), strict=True)
        found.append([(words[word], share) for word, share in pairs if share > 0])
    return found
