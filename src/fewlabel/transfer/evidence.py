"""Each word's share of a class's score."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from fewlabel.text.columns import gather
from fewlabel.text.sparse import with_values
from fewlabel.threads import even_runs, in_threads
from fewlabel.transfer.interface import Examples
from fewlabel.transfer.scoring import Scoring, WordTerm

EVIDENCE_WORDS = 3
_TOP_WORDS = 30
_FAINTEST = 0.1  # of the strongest word's share
_RUN_ENTRIES = 100_000


def word_shares(scoring: Scoring, rows: np.ndarray, classes: np.ndarray) -> csr_array:
    """Pairs of a document and a class × words: what each word adds to that class's lead."""
    return _shares(scoring.by_word, _leads(scoring), rows, classes)


def strongest_words(scoring: Scoring, rows: np.ndarray, classes: np.ndarray) -> list[str]:
    """For each pair of a document and a class, the few words most for it, joined by commas.

    A word like "the" is shown only where no other speaks for the class.
    """
    term, leads, words = scoring.by_word, _leads(scoring), [*scoring.counts.words, ""]

    def strongest(run: slice) -> np.ndarray:
        return _strongest(_shares(term, leads, rows[run], classes[run]), scoring.is_plain)

    runs = even_runs(np.diff(term.values.indptr)[rows], _RUN_ENTRIES)
    by_rank = [gather(words, each) for each in np.hstack(in_threads(strongest, runs))]
    return [", ".join(filter(None, found)) for found in zip(*by_rank, strict=True)]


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


def _leads(scoring: Scoring) -> np.ndarray:
    """Words × classes × views."""
    return np.ascontiguousarray(scoring.lead(scoring.by_word.weights).swapaxes(1, 2))


def _shares(term: WordTerm, leads: np.ndarray, rows: np.ndarray, classes: np.ndarray) -> csr_array:
    values, (_, n_classes, n_views) = term.values[rows], leads.shape
    sizes = np.diff(values.indptr)
    cells = values.indices * np.intp(n_classes) + classes.repeat(sizes)
    by_view = leads.reshape(-1, n_views).take(cells, axis=0).T
    shares = sum(by_view[view] * term.scales[rows, view].repeat(sizes) for view in range(n_views))
    return with_values(values, (shares * values.data).astype(float))


def _strongest(shares: csr_array, is_plain: np.ndarray | None) -> np.ndarray:
    """Ranks × the rows of `shares`: a word's column, or -1."""
    # Rounded, so that equal shares tie in every batch and the first in the alphabet wins.
    left, n = shares.data.round(5), shares.shape[0]
    entries = np.flatnonzero(left > 0)
    left, words = left[entries], shares.indices[entries]
    rows = np.arange(n).repeat(np.diff(entries.searchsorted(shares.indptr)))
    if is_plain is not None:
        plain = is_plain.take(words)
        left[plain & (np.bincount(rows[~plain], minlength=n) > 0)[rows]] = 0
    chosen, floor = np.full((EVIDENCE_WORDS, n), -1), np.zeros(n)
    for rank in chosen:
        best = np.zeros(n)
        np.maximum.at(best, rows, left)
        floor = np.maximum(floor, _FAINTEST * best)
        entries = np.flatnonzero(left == np.where(best > floor, best, np.nan)[rows])
        entries = entries[np.diff(rows[entries], prepend=-1) > 0]
        rank[rows[entries]], left[entries] = words[entries], 0
    return chosen
