"""The column whose values split a table's rows into groups."""

from collections.abc import Iterator

import polars as pl

from fewlabel.errors import InputError
from fewlabel.files.cells import NO_VALUE, column_text
from fewlabel.files.documents import Batch
from fewlabel.files.labels import trimmed
from fewlabel.files.table import Table, fold
from fewlabel.limits import MAX_GROUPS

_BLANK = "(blank)"


class Groups:
    """Values that differ only in case or spacing are one group, under its first spelling."""

    def __init__(self, table: Table, column: str | None) -> None:
        self._table = table
        self._position = None if column is None else table.position(column, "--by")
        self.column = None if self._position is None else table.header[self._position].strip()
        self._names: dict[str, str] = {}

    def __len__(self) -> int:
        """The groups that have been read so far."""
        return max(len(self._names), 1)

    def read(self, batch: Batch) -> pl.Series:
        """Each row's group. Without a column, all rows are in the group ""."""
        if self._position is None:
            return pl.repeat("", len(batch.texts), eager=True)
        cells = trimmed(column_text(batch.chunk.columns[self._position]))
        found = cells.filter(batch.is_data).unique(maintain_order=True)
        return cells.replace(dict(self._named(found)))

    def _named(self, cells: pl.Series) -> Iterator[tuple[str, str]]:
        for cell in cells:
            name = _BLANK if cell in NO_VALUE or not cell else cell
            yield cell, self._names.setdefault(fold(name), name)
            if len(self._names) > MAX_GROUPS:
                raise InputError(
                    f"{self._table.name}: column {self.column!r} has more than {MAX_GROUPS:,} "
                    "different values, which is the limit; give --by a column of groups"
                )
