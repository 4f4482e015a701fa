"""What a table is, whatever its format."""

import unicodedata
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from fewlabel.errors import InputError
from fewlabel.files.cells import Column, cell_text

CHUNK_ROWS = 25_000
CHUNK_CHARACTERS = 12_000_000
HEADER_SEARCH_ROWS = 100
WIDE_GAP = 50  # so many empty rows or columns together are no part of a table


@dataclass(frozen=True)
class Source:
    """A file to read, and what the user has said about it."""

    path: Path
    name: str  # for messages
    wanted: Sequence[str] = ()  # column names, which tell the header from a title above it
    sheet: str | None = None
    encoding: str | None = None


class Row(NamedTuple):
    number: int  # as a spreadsheet program shows it
    cells: Sequence[Any]
    size: int  # in characters, roughly


@dataclass(frozen=True)
class Chunk:
    """Consecutive rows, column by column."""

    numbers: Sequence[int]
    columns: list[Column]


class Table(ABC):
    """Rows under a header, which can be read more than once. Names may repeat or be empty."""

    header: list[str]
    encoding: str | None = None  # of a text file
    header_number = 1
    is_worksheet = False
    title_rows = 0  # rows above the header that are not empty

    def __init__(self, source: Source) -> None:
        self.source = source
        self.name = source.name
        self.not_data: set[int] = set()  # rows that the file marks as totals or as more header

    @abstractmethod
    def chunks(self) -> Iterator[Chunk]: ...

    def check_labels(self, position: int, labels: Collection[str], lone_rows: set[int]) -> None:
        """Refuse cells that have slipped from their columns, where the format lets them."""
        return None

    def has(self, name: str) -> bool:
        return fold(name) in map(fold, self.header)

    def position(self, name: str, option: str) -> int:
        """Where a column is, in any letter case. `option` is how the user names another."""
        found = [i for i, cell in enumerate(self.header) if fold(cell) == fold(name)]
        found = [i for i in found if self.header[i] == name] or found
        if not found:
            columns = quoted([cell for cell in self.header if cell.strip()], most=30)
            fix = f"choose one of {columns} with {option}"
            if option == "--text" and self.source.path.suffix.lower() == ".txt":
                fix += f", or if this is plain text, a text a line, add the first line {name!r}"
            raise InputError(f"{self.name}: no column {name!r}; {fix}")
        if len(found) > 1:
            raise InputError(
                f"{self.name}: columns {found[0] + 1} and {found[1] + 1} are both called "
                f"{name!r}; rename one"
            )
        return found[0]


class FrameTable(Table):
    """A table that we have made ourselves."""

    def __init__(self, frame: pl.DataFrame, source: Source) -> None:
        super().__init__(source)
        self.header, self._frame = frame.columns, frame

    def chunks(self) -> Iterator[Chunk]:
        yield Chunk(range(2, 2 + len(self._frame)), list(self._frame))


@dataclass
class Output:
    """A table with some columns replaced or added."""

    table: Table
    header: list[str]
    written: list[int]  # the positions of those columns, each a typed Series in the chunks
    chunks: Iterable[Chunk]
    disarmed: int = 0  # cells that the writer had to mark as text

    def unique_header(self) -> list[str]:
        """For formats whose columns need distinct names."""
        names: list[str] = []
        for number, cell in enumerate(self.header, 1):
            name = cell or f"column_{number}"
            while name in names or (name != cell and name in self.header):
                name += f"_{number}"
            names.append(name)
        return names


def fold(name: str) -> str:
    """The form in which names are equal whatever their case, spacing and stored accents."""
    visible = name.replace("\u200b", "").replace("\ufeff", "")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def quoted(names: Sequence[object], most: int = 8) -> str:
    shown = ", ".join(repr(str(name)[:40]) for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most} more"


def count_wanted(cells: Iterable[Any], wanted: Sequence[str]) -> int:
    return len({fold(cell_text(cell)) for cell in filter(None, cells)} & set(map(fold, wanted)))


def count_filled(cells: Iterable[Any]) -> int:
    return sum(bool(cell_text(cell).strip()) for cell in cells if cell != "")


def without_wide_gaps(filled: Collection[int], start: int = 0) -> list[int]:
    """The filled rows or columns from `start` on, with the narrow gaps between them."""
    kept: list[int] = []
    for number in sorted(filled):
        kept += range(start if number - start < WIDE_GAP else number, number + 1)
        start = number + 1
    return kept


def find_header(rows: Sequence[Sequence[Any]], wanted: Sequence[str]) -> int:
    """Which of a file's first rows is the header.

    It is the first with the most of the wanted names. Failing that, it is the first with as
    many filled cells as most rows have, which a title or a row of group names does not.
    """
    matches = [count_wanted(row, wanted) for row in rows]
    best = max(matches, default=0)
    # One name in many rows is a value, as in a column of message types that says "text".
    if best and (best > 1 or matches[0] or matches.count(best) == 1):
        return matches.index(best)
    filled = [count_filled(row) for row in rows]
    usual = max(Counter(filter(None, filled)).items(), key=lambda c: c[::-1], default=(0, 0))[0]
    for index, row in enumerate(rows):
        # A table of scores may leave its corner empty.
        corner = filled[index] == usual - 1 >= 2 and _only_corner_empty(row, rows[index + 1 :])
        if filled[index] >= usual or corner:
            return index
    return 0


def _only_corner_empty(row: Sequence[Any], below: Sequence[Sequence[Any]]) -> bool:
    pairs = zip_longest(row, below[0] if below else ())
    return [count_filled([cell]) for cell, under in pairs if count_filled([under])][:2] == [0, 1]


def in_chunks(rows: Iterable[Row], all_text: bool = False) -> Iterator[Chunk]:
    """Gather rows of equal length into chunks of bounded size."""

    def chunk(held: list[Row]) -> Chunk:
        numbers, cells, _ = zip(*held, strict=True)
        columns = zip(*cells, strict=True)
        return Chunk(numbers, [pl.Series(c, dtype=pl.String) if all_text else c for c in columns])

    held: list[Row] = []
    size = 0
    for row in rows:
        held.append(row)
        size += row.size + 8 * len(row.cells)  # an empty cell takes room too
        if len(held) == CHUNK_ROWS or size >= CHUNK_CHARACTERS:
            yield chunk(held)
            held, size = [], 0
    if held:
        yield chunk(held)
