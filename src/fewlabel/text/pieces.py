"""Split texts at their spaces and number the distinct pieces, without a string for each piece."""

from typing import NamedTuple

import numpy as np

from fewlabel.text.columns import lengths
from fewlabel.text.sparse import renumber
from fewlabel.threads import even_runs, in_threads

# A run's arrays, and the table that numbers its pieces, stay in the processor's cache.
_RUN_CHARACTERS = 800_000
_MOST_SLOT_BITS = 18
_LOAD = 8  # bytes
_MOST_LOADS = 4  # of a piece. Python hashes the few that are longer.
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(_LOAD + 1)], np.uint64)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Sequences(NamedTuple):
    """Lists of numbers, end to end."""

    numbers: np.ndarray
    starts: np.ndarray  # of each list, and last the end

    def take(self, lists: np.ndarray) -> Sequences:
        firsts = self.starts.take(lists)
        places, starts = _ranges(firsts, self.starts[1:].take(lists) - firsts)
        return Sequences(self.numbers.take(places), starts)

    def expanded(self, parts: Sequences) -> Sequences:
        """With each number replaced by that list of `parts`."""
        numbers, starts = parts.take(self.numbers.astype(np.intp))
        return Sequences(numbers, starts[self.starts])


class Run(NamedTuple):
    """Consecutive texts."""

    texts: Sequences  # of places in `pieces`
    pieces: np.ndarray  # of places among the pieces of all the runs


class _Split(NamedTuple):
    texts: Sequences
    data: bytes
    keys: np.ndarray  # of its distinct pieces
    spans: np.ndarray  # their starts and sizes in `data`


def split(texts: list[str]) -> tuple[list[Run], list[str]]:
    """The texts in runs, and their distinct pieces. ASCII texts are lower-cased, to have fewer."""
    cuts = even_runs(lengths(texts) + 1, _RUN_CHARACTERS)
    splits = in_threads(_split_run, [texts[cut] for cut in cuts])
    numbers, samples = _number(np.concatenate([each.keys for each in splits]))
    samples, places = renumber(samples, len(numbers))  # in the order of the runs
    firsts = running(lengths([each.keys for each in splits]))

    def finish(place: int) -> tuple[Run, bytes]:
        """That run, and the pieces that no other gives."""
        (texts, data, _, spans), first, stop = splits[place], *firsts[place : place + 2]
        starts, sizes = spans[:, samples[slice(*samples.searchsorted([first, stop]))] - first]
        own = np.frombuffer(data, np.uint8).take(_ranges(starts, sizes + 1).numbers)
        return Run(texts, places.take(numbers[first:stop])), np.maximum(own, ord(" ")).tobytes()

    runs, pieces = zip(*in_threads(finish, range(len(splits))), strict=True)
    return list(runs), b"".join(pieces).decode().split(" ")[:-1]


def running(sizes: np.ndarray) -> np.ndarray:
    """The sums of the first 0, 1, 2... sizes."""
    sums = np.zeros(len(sizes) + 1, np.intp)
    sizes.cumsum(out=sums[1:])
    return sums


def _ranges(firsts: np.ndarray, sizes: np.ndarray) -> Sequences:
    starts = running(sizes)
    numbers = (firsts - starts[:-1]).repeat(sizes)
    numbers += np.arange(len(numbers))
    return Sequences(numbers, starts)


def _split_run(texts: list[str]) -> _Split:
    encoded = [(text.lower() if text.isascii() else text).encode() for text in texts]
    data = b" ".join([b"", *encoded, b" " * _LOAD])
    is_space = np.frombuffer(data, np.uint8) <= ord(" ")
    edges = np.flatnonzero(is_space[1:] != is_space[:-1])
    starts, sizes = edges[::2] + 1, edges[1::2] - edges[::2]
    keys = _keys(data, starts, sizes)
    numbers, samples = _number(keys)
    spans = np.array([starts[samples], sizes[samples]], np.int32)
    first_pieces = starts.searchsorted(running(lengths(encoded) + 1))
    return _Split(Sequences(numbers, first_pieces), data, keys[samples], spans)


def _keys(data: bytes, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """A 64-bit hash of each piece."""
    loads = np.ndarray(len(data) - _LOAD + 1, "<u8", data, strides=(1,))  # one from every byte

    def load(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        return loads[starts] & _MASKS.take(sizes, mode="clip")

    keys, longer = load(starts, sizes) * _MULTIPLIER, np.flatnonzero(sizes > _LOAD)
    for done in range(_LOAD, _MOST_LOADS * _LOAD, _LOAD):
        left = sizes[longer] - done
        keys[longer] = (_stirred(keys[longer]) ^ load(starts[longer] + done, left)) * _MULTIPLIER
        longer = longer[left > _LOAD]
    spans = zip(starts[longer].tolist(), sizes[longer].tolist(), strict=True)
    keys.view(np.int64)[longer] = [hash(data[start : start + size]) for start, size in spans]
    return keys


def _stirred(keys: np.ndarray) -> np.ndarray:
    return (keys ^ (keys >> 32)) * _MULTIPLIER


def _number(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A number from 0 for each distinct key, and for each number a place that has it.

    Every key writes its place into a slot; those that lose the slot to another key go round again.
    """
    bits = min(_MOST_SLOT_BITS, len(keys).bit_length() + 1)
    slots = (keys >> (64 - bits)).view(np.int64)
    places = np.full(1 << bits, -1, np.int32)
    places[slots] = np.arange(len(keys), dtype=np.int32)
    taken = np.flatnonzero(places >= 0)
    samples = places[taken].astype(np.intp)
    places[taken] = np.arange(len(taken), dtype=np.int32)
    numbers = places.take(slots)
    if len(lost := np.flatnonzero(keys[samples].take(numbers) != keys)):
        more_numbers, more_samples = _number(_stirred(keys[lost]))
        numbers[lost] = len(samples) + more_numbers
        samples = np.concatenate([samples, lost[more_samples]])
    return numbers, samples
