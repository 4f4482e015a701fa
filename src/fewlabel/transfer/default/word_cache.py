"""Keep what a model has worked out for each word, as most words come again."""

from collections.abc import Callable, Sequence
from itertools import repeat
from threading import Lock
from typing import Any

import numpy as np
from autograd.tracer import isbox

from fewlabel.text.columns import gather
from fewlabel.text.words import WordCounts

_MOST_BYTES = 64_000_000
_BYTES_A_KEY = 150
_FEWEST_WORDS = 1_024
_MANY_TEXTS = 5_000  # a word that only one of so many has will hardly come again
_ENTRIES_LOOKED_AT = 2_000_000
_LONGEST_KEY = 60  # characters

Tables = Sequence[np.ndarray]  # each has a row for each word


class WordCache:
    """Bounded, and safe among threads. A row is never changed once its word can be looked up."""

    def __init__(self) -> None:
        self._kept: tuple[dict[str, int], Tables] = {}, ()
        self._writing = Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return WordCache, ()

    def tables(self, counts: WordCounts, compute: Callable[[list[str]], Tables]) -> Tables:
        """`compute(counts.words)`, which must give a word the same rows beside any others."""
        words, (places, kept) = counts.words, self._kept
        rows = np.fromiter(map(places.get, words, repeat(-1)), np.intp, len(words))
        missing = (rows < 0).nonzero()[0]
        if len(missing) == len(words):
            found = compute(words)
        else:
            found = [table.take(rows, axis=0) for table in kept]
            if not len(missing):
                return found
            for table, more in zip(found, compute(gather(words, missing)), strict=True):
                table[missing] = more
        if len(counts) > _MANY_TEXTS:
            frequency = np.bincount(
                counts.matrix.indices[:_ENTRIES_LOOKED_AT], minlength=len(words)
            )
            missing = missing[frequency[missing] > 1]
        # No caller waits: in a forked child, the thread that held the lock is gone.
        if len(missing) and not any(map(isbox, found)) and self._writing.acquire(blocking=False):
            try:
                self._keep(words, found, missing.tolist())
            finally:
                self._writing.release()
        return found

    def _keep(self, words: list[str], tables: Tables, rows: list[int]) -> None:
        places, kept = self._kept
        most = _MOST_BYTES // (_BYTES_A_KEY + sum(table[:1].nbytes for table in tables))
        rows = [row for row in rows[:most] if words[row] not in places]
        rows = [row for row in rows if len(words[row]) <= _LONGEST_KEY]
        if len(places) + len(rows) > most:  # the common words are soon back
            places, kept = {}, ()
        start, stop = len(places), len(places) + len(rows)
        if not kept or stop > len(kept[0]):
            size, old = min(max(2 * stop, _FEWEST_WORDS), most), kept
            kept = [np.empty((size, *table.shape[1:]), table.dtype) for table in tables]
            for larger, table in zip(kept, old, strict=False):
                larger[:start] = table[:start]
            places = dict(places)  # a reader may hold the old one, beside the old tables
            self._kept = places, kept
        for table, more in zip(kept, tables, strict=True):
            table[start:stop] = more.take(rows, axis=0)
        places.update(zip(gather(words, rows), range(start, stop), strict=True))
