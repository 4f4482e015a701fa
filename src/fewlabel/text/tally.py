"""Number the distinct strings in lists of strings."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

_MOST_SLOTS = 1 << 20  # a table that stays in the processor's cache


def tally(lists: pl.Series) -> tuple[csr_array, pl.Series]:
    """Lists × their distinct strings, with a 1 for each occurrence; and those strings."""
    strings = lists.explode(empty_as_null=False)
    columns, samples = _number(strings.hash().to_numpy().view(np.int64))
    starts = np.zeros(len(lists) + 1, np.int32)
    np.cumsum(lists.list.len().to_numpy(), out=starts[1:])
    parts = (np.ones(len(columns), np.float32), columns, starts)
    return csr_array(parts, shape=(len(lists), len(samples))), strings.gather(samples)


def _number(hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A number from 0 for each distinct hash, and for each number a place that has it.

    Three times as fast as Polars' categories. Every hash writes its place into a slot; those that
    lose the slot to another hash go round again, on their next bits.
    """
    size = min(_MOST_SLOTS, 1 << len(hashes).bit_length())
    slots = hashes & (size - 1)
    places = np.full(size, -1, np.int32)
    places[slots] = np.arange(len(hashes), dtype=np.int32)
    is_taken = places >= 0
    numbers, samples = (np.cumsum(is_taken, dtype=np.int32) - 1)[slots], places[is_taken]
    if len(lost := np.flatnonzero(hashes[samples][numbers] != hashes)):
        rest = hashes[lost].view(np.uint64)
        more_numbers, more_samples = _number((rest >> 21 | rest << 43).view(np.int64))
        numbers[lost] = len(samples) + more_numbers
        samples = np.concatenate([samples, lost[more_samples]])
    return numbers, samples
