"""Texts to word counts."""

from dataclasses import dataclass
from itertools import compress, repeat
from operator import ne
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from fewlabel.text.columns import as_texts, blocks, gather
from fewlabel.text.negation import NEGATED, negated_places, roles_of
from fewlabel.text.pieces import Sequences, running, split
from fewlabel.text.sparse import drop_empty_columns
from fewlabel.text.spelling import CLAUSE_MARKS, END, as_piece, usual_forms, words_of
from fewlabel.threads import in_threads

LONGEST_WORD = 40  # characters past these add nothing to a word's vector or n-grams
_WORTH_SPLITTING = 5_000  # characters. In fewer, few pieces come twice.
_SHOWN_END = "|"  # no word, and unlike END no space
_AT_ONCE = 1_000  # pieces, whose words stay in the processor's cache


@dataclass(frozen=True, eq=False)
class WordCounts:
    """How often each document (a row) has each word (a column). Words are sorted."""

    matrix: csr_array
    words: list[str]

    def __len__(self) -> int:
        return int(self.matrix.shape[0])

    def take(self, rows: ArrayLike) -> "WordCounts":
        """Those documents, over just the words that they contain."""
        matrix, used = drop_empty_columns(self.matrix[np.asarray(rows)])
        return WordCounts(matrix, gather(self.words, used))


def count_words(texts: Any, word_order: bool = False) -> WordCounts:
    """Count lower-cased words.

    With `word_order`, a word after a negator is the term "not word", and faces are terms.
    """
    runs, words = _in_order(as_texts(texts), word_order)
    if word_order:
        words = _mark_negated(runs, words)
    terms, columns = _vocabulary(runs, words)
    counted = in_threads(lambda run: _count(run, columns, len(terms)), runs)
    values, indices, sizes = map(np.concatenate, zip(*counted, strict=True))
    parts = (values, indices, running(sizes).astype(np.int32))
    return WordCounts(csr_array(parts, shape=(len(sizes), len(terms))), terms)


def places_of(words: list[str]) -> dict[str, int]:
    return dict(zip(words, range(len(words)), strict=True))


def positions(words: list[str], places: dict[str, int]) -> np.ndarray:
    """Each word's place in a vocabulary, or the vocabulary's length where it has none."""
    return np.fromiter(map(places.get, words, repeat(len(places))), np.intp, len(words))


def _in_order(texts: list[str], word_order: bool) -> tuple[list[Sequences], list[str]]:
    """Runs of the texts, as the numbers of their words in order; and those words."""
    if len(texts) < _WORTH_SPLITTING and sum(map(len, texts)) < _WORTH_SPLITTING:
        found = words_of(list(map(as_piece, texts)), word_order)
        words = list(dict.fromkeys([END, *found]))
        return [_cut_at(positions(found, places_of(words)), 0)], words
    # Splitting at spaces is cheap. All else is done once for each distinct piece.
    runs, pieces = split(texts)
    spaced = [" ".join(words_of(some, word_order)) for some in blocks(pieces, _AT_ONCE)]
    of_pieces, words = split([_SHOWN_END, *(each.replace(END, _SHOWN_END) for each in spaced)])
    numbers = np.concatenate([run.numbers for run in of_pieces])
    parts = _cut_at(numbers[1:], numbers[0])
    return in_threads(lambda run: run.expanded(parts), runs), words


def _cut_at(numbers: np.ndarray, end: int) -> Sequences:
    is_end = numbers == end
    ends = is_end.nonzero()[0]
    return Sequences(numbers[~is_end], np.concatenate([[0], ends - np.arange(len(ends))]))


def _mark_negated(runs: list[Sequences], words: list[str]) -> list[str]:
    """Give the negated words in `runs` numbers of their own. Returns every number's term."""
    roles, terms = roles_of(words), usual_forms(words)
    places = in_threads(lambda run: negated_places(run, roles), runs)
    if not any(map(len, places)):
        return terms
    found = [run.numbers[each] for run, each in zip(runs, places, strict=True)]
    negated = np.bincount(np.concatenate(found)).nonzero()[0]
    for run, each, numbers in zip(runs, places, found, strict=True):
        run.numbers[each] = len(terms) + negated.searchsorted(numbers)
    return terms + [NEGATED + word for word in gather(words, negated)]


def _vocabulary(runs: list[Sequences], words: list[str]) -> tuple[list[str], np.ndarray]:
    """The terms that occur, sorted; and each number's place among them, or else their number."""
    occurs = np.zeros(len(words), bool)
    for run in runs:
        occurs[run.numbers] = True
    used = [number for number in occurs.nonzero()[0].tolist() if words[number] not in CLAUSE_MARKS]
    used.sort(key=words.__getitem__)
    ordered = gather(words, used)
    is_first = list(map(ne, ordered, ["", *ordered]))
    terms = list(compress(ordered, is_first))
    columns = np.full(len(words), len(terms))
    columns[used] = np.array(is_first, np.intp).cumsum() - 1
    return terms, columns


def _count(run: Sequences, columns: np.ndarray, n_terms: int) -> tuple[np.ndarray, ...]:
    """The texts' counts, their columns, and how many of those each text has."""
    bits = n_terms.bit_length()
    rows = np.arange(len(run.starts)) << bits
    kind: Any = np.int32 if rows[-1] < 2**31 else np.int64  # the first sorts twice as fast
    cells = rows[:-1].astype(kind).repeat(run.starts[1:] - run.starts[:-1])
    cells += columns.astype(kind).take(run.numbers)
    cells.sort()
    differs = np.ones(len(cells) + 1, bool)
    np.not_equal(cells[1:], cells[:-1], out=differs[1:-1])
    edges = differs.nonzero()[0]
    cells, counts = cells[edges[:-1]], (edges[1:] - edges[:-1]).astype(np.float32)
    indices = (cells & ((1 << bits) - 1)).astype(np.int32, copy=False)
    is_term = indices < n_terms
    starts = cells[is_term].searchsorted(rows.astype(kind))
    return counts[is_term], indices[is_term], starts[1:] - starts[:-1]
