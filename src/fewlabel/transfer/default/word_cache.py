"""Keep what a model has worked out for each word, as most words come again."""

from collections.abc import Callable, Sequence
from itertools import repeat
from threading import Lock
from typing import Any

import numpy as np
from autograd.tracer import isbox

from fewlabel.text.columns import gather

_MOST_BYTES = 64_000_000
_BYTES_A_KEY = 150
_FEWEST_WORDS = 1_024
_LONGEST_KEY = 60  # characters

Tables = Sequence[np.ndarray]  # each has a row for each word


class WordCache:
    """Bounded, and safe among threads. A row is never changed once its word can be looked up."""

    def __init__(self) -> None:
        self._kept: tuple[dict[str, int], Tables] = {}, ()
        self._writing = Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return WordCache, ()

    def tables(self, words: list[str], compute: Callable[[list[str]], Tables]) -> Tables:
        """`compute(words)`, which must give a word the same rows beside any others."""
        places, kept = self._kept
        rows = np.fromiter(map(places.get, words, repeat(-1)), np.intp, len(words))
        missing = (rows < 0).nonzero()[0]
        if len(missing) == len(words):
            return self._keep(words, compute(words))
        found = [table.take(rows, axis=0) for table in kept]
        if len(missing):
            new = gather(words, missing)
            for table, more in zip(found, self._keep(new, compute(new)), strict=True):
                table[missing] = more
        return found

    def _keep(self, words: list[str], tables: Tables) -> Tables:
        # No caller waits: in a forked child, the thread that held the lock is gone.
        if words and not any(map(isbox, tables)) and self._writing.acquire(blocking=False):
            try:
                self._append(words, tables)
            finally:
                self._writing.release()
        return tables

    def _append(self, words: list[str], tables: Tables) -> None:
        places, kept = self._kept
        fresh = [i for i, w in enumerate(words) if w not in places and len(w) <= _LONGEST_KEY]
        most = _MOST_BYTES // (_BYTES_A_KEY + sum(table[:1].nbytes for table in tables))
        if len(fresh) > most:
            return
        if len(places) + len(fresh) > most:  # the common words are soon back
            places, kept = {}, ()
        start, stop = len(places), len(places) + len(fresh)
        if not kept or stop > len(kept[0]):
            size, old = min(max(2 * stop, _FEWEST_WORDS), most), kept
            kept = [np.empty((size, *table.shape[1:]), table.dtype) for table in tables]
            for larger, table in zip(kept, old, strict=False):
                larger[:start] = table[:start]
            places = dict(places)  # a reader may hold the old one, beside the old tables
            self._kept = places, kept
        for table, more in zip(kept, tables, strict=True):
            table[start:stop] = more if len(fresh) == len(words) else more[fresh]
        places.update(zip(map(words.__getitem__, fresh), range(start, stop), strict=True))
