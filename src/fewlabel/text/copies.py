"""Find the copies and near-copies among texts."""

import re
from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from fewlabel.text.columns import gather
from fewlabel.text.negation import NEGATED
from fewlabel.text.vectors import wordllama_table
from fewlabel.text.words import WordCounts, count_words

_IGNORED = ["?", "!", "re", "fw", "fwd"]
_NEGATIONS = ["no", "not", "never", "cannot", "without"]
_NEGATION_WEIGHT = 4
_SERIAL_NUMBER = re.compile(r"\d\D*\d\D*\d")  # an order or a year, but not "5 stars"
_WORDS_BESIDE_SERIAL = 4

# Near-copies share this many words, and two more for each word that is added or replaced.
_SHARED_TO_ADD, _SHARED_TO_REPLACE = 6, 10
_BANDS, _HASHES_A_BAND = 12, 3  # finds 98% of the least alike near-copies, and the rest for sure
_PAIRS_AT_ONCE = 20_000

# A passage is a signature, and no form letter, if its texts have a few ordinary words besides.
_PASSAGE_WORDS, _PASSAGE_TEXTS, _OWN_WORDS = 6, 5, 3
_TEXTS_LOOKED_AT = 25


def copy_groups(texts: Iterable[str] | WordCounts) -> np.ndarray:
    """A number from 0 for each text, the same for its copies, whatever the texts' order.

    Copies have the same words, but for punctuation and serial numbers. The longer a text, the more
    words may differ. A signature that many texts share counts for nothing.
    """
    counts = texts if isinstance(texts, WordCounts) else count_words(texts)
    groups = _Grouper(counts.words).groups(_telling_words(counts), whole_table=True)
    return np.unique(groups, return_inverse=True)[1]


def _telling_words(counts: WordCounts) -> csr_array:
    """Texts × words, with a 1 where the text has the word and it is no part of an envelope."""
    matrix = counts.matrix
    ignored = np.array([word in _IGNORED for word in counts.words], bool)[matrix.indices]
    serial = np.array(list(map(_SERIAL_NUMBER.search, counts.words)), bool)[matrix.indices]
    others = np.diff(_running(~ignored & ~serial)[matrix.indptr])
    serial &= np.repeat(others >= _WORDS_BESIDE_SERIAL, np.diff(matrix.indptr))
    return _keep(matrix, ~ignored & ~serial)


class _Grouper:
    """Groups the rows of matrices over one vocabulary."""

    def __init__(self, words: list[str]) -> None:
        self._words = words
        # The words are sorted, so their codes do not depend on the order of the texts.
        self._codes = np.random.PCG64(0).random_raw(len(words))
        negates = [word in _NEGATIONS or word.endswith("n't") or NEGATED in word for word in words]
        self._weights = np.where(negates, _NEGATION_WEIGHT, 1).astype(np.float32)

    def groups(self, texts: csr_array, whole_table: bool = False) -> np.ndarray:
        """For each row, a number below the number of rows."""
        keys = np.diff(_running(self._codes[texts.indices])[texts.indptr])
        _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
        distinct = texts[firsts]
        bodies = self._without_signature(distinct, whole_table)
        if bodies is not None:
            return self.groups(bodies)[places]
        groups = self._linked(distinct)
        # A signature of only some of the texts shows in the group that it has drawn together.
        for group in np.flatnonzero(np.bincount(groups) >= _PASSAGE_TEXTS):
            members = np.flatnonzero(groups == group)
            if (bodies := self._without_signature(distinct[members])) is not None:
                groups[members] = members[self.groups(bodies)]
        return groups[places]

    def _without_signature(self, texts: csr_array, whole_table: bool = False) -> csr_array | None:
        """The texts less the words that most of them share, if those are a signature."""
        if texts.shape[0] < _PASSAGE_TEXTS:
            return None
        shared = np.bincount(texts.indices) > texts.shape[0] / 2
        if shared.sum() < _PASSAGE_WORDS:
            return None
        bodies = _keep(texts, ~shared[texts.indices])
        carried = np.diff(texts.indptr) - np.diff(bodies.indptr)
        signed = carried >= max(_PASSAGE_WORDS, 0.8 * shared.sum())
        if signed.mean() <= 1 / 2:  # they are just common words
            return None
        if whole_table and signed.all():  # whatever is left is all that tells its rows apart
            return bodies
        some = bodies[np.flatnonzero(signed)[:_TEXTS_LOOKED_AT]]
        ordinary = np.array(list(map(_is_ordinary, gather(self._words, some.indices))), bool)
        own_words = np.diff(_running(ordinary)[some.indptr])
        return bodies if (own_words >= _OWN_WORDS).sum() > len(own_words) / 2 else None

    def _linked(self, texts: csr_array) -> np.ndarray:
        """For each row, the first row that a chain of near-copies leads to."""
        rows = np.arange(texts.shape[0])
        long = rows[np.diff(texts.indptr) >= _SHARED_TO_ADD + 2]
        if len(long) < 2:
            return rows
        pairs = long[self._candidates(texts[long])]
        if not len(pairs):
            return rows
        parts = np.split(pairs, range(_PAIRS_AT_ONCE, len(pairs), _PAIRS_AT_ONCE))
        near = np.concatenate([part[self._are_near(texts, *part.T)] for part in parts])
        if not len(near):
            return rows
        links = csr_array((np.ones(len(near)), near.T), shape=(len(rows), len(rows)))
        components = connected_components(links, directed=False)[1]
        return np.unique(components, return_index=True)[1][components]

    def _candidates(self, texts: csr_array) -> np.ndarray:
        """Pairs of rows that may be alike, at most one a row and band: Broder's MinHash."""
        factors = np.random.PCG64(1).random_raw(_BANDS * _HASHES_A_BAND) | 1
        words, starts = texts.indices.astype(np.intp), texts.indptr[:-1].astype(np.intp)
        hashes = ((self._codes * factor >> 32).astype(np.uint32) for factor in factors)
        least = np.array([np.minimum.reduceat(each[words], starts) for each in hashes])
        keys = (least * factors[:, None]).reshape(_BANDS, _HASHES_A_BAND, -1).sum(axis=1)
        order = keys.argsort(axis=1, kind="stable")
        band, place = np.nonzero(np.diff(np.take_along_axis(keys, order, axis=1)) == 0)
        pairs = np.unique(order[band, place] * len(starts) + order[band, place + 1])
        first, second = np.divmod(pairs, len(starts))
        likely = (least[:, first] == least[:, second]).mean(axis=0) > 1 / 3
        return np.column_stack([first[likely], second[likely]])

    def _are_near(self, texts: csr_array, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        both = texts[first].multiply(texts[second])
        shared, weights = np.diff(both.indptr), texts @ self._weights
        fewer, more = np.sort([weights[first], weights[second]], axis=0) - both @ self._weights
        return (
            (2 * more <= shared - _SHARED_TO_ADD)
            & (2 * fewer <= np.maximum(shared - _SHARED_TO_REPLACE, 0))
            & (2 * (fewer + more) <= shared)
        )


def _is_ordinary(word: str) -> bool:
    """Neither a number nor a name or month, which the tokenizer knows best with a capital."""
    lower, capital = (
        wordllama_table().tokenizer.token_to_id(f"▁{form}") for form in (word, word.title())
    )
    is_name = capital is not None and (lower is None or capital < lower)
    return not is_name and not any(map(str.isdigit, word))


def _keep(matrix: csr_array, entries: np.ndarray) -> csr_array:
    starts = _running(entries)[matrix.indptr]
    return csr_array(
        (np.ones(starts[-1], np.float32), matrix.indices[entries], starts), matrix.shape
    )


def _running(values: np.ndarray) -> np.ndarray:
    """The sums of the first 0, 1, 2... values."""
    sums = np.cumsum(values)
    return np.concatenate([np.zeros(1, sums.dtype), sums])
