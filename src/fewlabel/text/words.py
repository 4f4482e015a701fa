"""Texts to word counts."""

from bisect import bisect
from dataclasses import dataclass
from itertools import compress, repeat
from operator import ne
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from fewlabel.text.columns import as_texts, blocks, gather, lengths
from fewlabel.text.negation import NEGATED, negations, roles_of
from fewlabel.text.pieces import Sequences, running, split
from fewlabel.text.sparse import drop_empty_columns, from_parts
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

    def take(self, rows: ArrayLike) -> WordCounts:
        """Those documents, over just the words that they contain."""
        matrix, used = drop_empty_columns(self.matrix[np.asarray(rows)])
        return WordCounts(matrix, gather(self.words, used))


def count_words(texts: Any, word_order: bool = False) -> WordCounts:
    """Count lower-cased words.

    With `word_order`, a negator and the word after it are the term "not word", and faces are terms.
    """
    texts = as_texts(texts)
    if len(texts) < _WORTH_SPLITTING and sum(map(len, texts)) < _WORTH_SPLITTING:
        found = list(filter(None, words_of(list(map(as_piece, texts)), word_order).split(" ")))
        words = list(dict.fromkeys([END, *found]))
        terms = _Terms(words, word_order)
        return terms.joined([terms.count(terms.cut(positions(found, places_of(words)), 0))])
    # Splitting at spaces is cheap. All else is done once for each distinct piece.
    runs, pieces = split(texts)
    spaced = (words_of(some, word_order) for some in blocks(pieces, _AT_ONCE))
    in_pieces, words = split([_SHOWN_END, *(each.replace(END, _SHOWN_END) for each in spaced)])
    numbers = np.concatenate([run.pieces.take(run.texts.numbers) for run in in_pieces])
    terms = _Terms(words, word_order)
    parts = terms.cut(numbers[1:], numbers[0])
    return terms.joined(
        in_threads(lambda run: terms.count(run.texts.expanded(parts.take(run.pieces))), runs)
    )


def places_of(words: list[str]) -> dict[str, int]:
    return dict(zip(words, range(len(words)), strict=True))


def positions(words: list[str], places: dict[str, int]) -> np.ndarray:
    """Each word's place in a vocabulary, or the vocabulary's length where it has none."""
    return np.fromiter(map(places.get, words, repeat(len(places))), np.intp, len(words))


class _Counted(NamedTuple):
    counts: np.ndarray
    codes: np.ndarray
    sizes: np.ndarray  # how many of those each text has


class _Terms:
    """A code for each word and for its negation, in the order of the alphabet.

    The negations lie together, from `_gap` on. The last code is for what does not count.
    """

    def __init__(self, words: list[str], word_order: bool) -> None:
        words = usual_forms(words) if word_order else words
        order = [place for place, word in enumerate(words) if word not in CLAUSE_MARKS]
        order.sort(key=words.__getitem__)
        ordered = gather(words, order)
        is_first = list(map(ne, ordered, ["", *ordered], strict=False))
        self._words = list(compress(ordered, is_first))
        self._n = n = len(self._words)
        self._gap, self._mark = bisect(self._words, NEGATED), 2 * n
        plain = np.arange(n)
        plain[self._gap :] += n
        self._codes = np.full(len(words), self._mark, np.int32)
        self._codes[order] = plain[np.array(is_first).cumsum() - 1]
        self._roles = np.zeros(self._mark + 1, np.int8)
        if word_order:
            self._roles[self._codes] = roles_of(words)

    def cut(self, places: np.ndarray, end: int) -> Sequences:
        """Places among the given words, as a list of codes before each `end`."""
        is_word = places != end
        ends = (~is_word).nonzero()[0]
        starts = np.concatenate([[0], ends - np.arange(len(ends))])
        return Sequences(self._codes.take(places[is_word]), starts)

    def count(self, texts: Sequences) -> _Counted:
        codes, starts = texts
        negators, negated = negations(texts, self._roles)
        if len(negated):
            found, codes[negators] = codes[negated], self._mark
            codes[negated] = self._gap + found - self._n * (found >= self._gap)
        bits = self._mark.bit_length()
        kind: Any = np.int32 if len(starts) << bits < 2**31 else np.int64  # one sorts faster
        rows = np.arange(len(starts), dtype=kind) << bits
        cells = (rows[:-1].repeat(starts[1:] - starts[:-1]) + codes).compress(codes != self._mark)
        cells.sort()
        differs = np.ones(len(cells) + 1, bool)
        np.not_equal(cells[1:], cells[:-1], out=differs[1:-1])
        edges = differs.nonzero()[0]
        cells, counts = cells.take(edges[:-1]), (edges[1:] - edges[:-1]).astype(np.float32)
        starts = cells.searchsorted(rows)
        codes = (cells & ((1 << bits) - 1)).astype(np.int32, copy=False)
        return _Counted(counts, codes, starts[1:] - starts[:-1])

    def joined(self, runs: list[_Counted]) -> WordCounts:
        """The runs as one matrix, over just the terms that occur."""
        occurs = np.zeros(self._mark, bool)
        in_threads(lambda run: occurs.put(run.codes, True), runs)
        columns, firsts = (
            occurs.cumsum(dtype=np.int32) - 1,
            running(lengths([r.codes for r in runs])),
        )
        values, indices = np.empty(firsts[-1], np.float32), np.empty(firsts[-1], np.int32)

        def fill(place: int) -> None:
            entries = slice(firsts[place], firsts[place + 1])
            values[entries], indices[entries] = runs[place].counts, columns.take(runs[place].codes)

        in_threads(fill, range(len(runs)))
        gap, words, flags = self._gap, self._words, occurs.tolist()
        negated = [NEGATED + word for word in compress(words, flags[gap:])]
        terms = [*compress(words[:gap], flags), *negated]
        terms += compress(words[gap:], flags[gap + self._n :])
        starts = running(np.concatenate([run.sizes for run in runs]))
        return WordCounts(from_parts(values, indices, starts, len(terms)), terms)
