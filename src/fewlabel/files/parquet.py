"""Parquet."""

from collections.abc import Iterator
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import Any

import polars as pl

from fewlabel.errors import InputError
from fewlabel.files.cells import Column, column_text, is_missing
from fewlabel.files.table import CHUNK_CHARACTERS, CHUNK_ROWS, Chunk, Output, Source, Table

_FIRST_SLICE, _CHUNKS_A_SLICE = 100, 4
_TYPES: dict[frozenset[type], Any] = {
    frozenset([int]): pl.Int64,
    frozenset([float]): pl.Float64,
    frozenset([int, float]): pl.Float64,
    frozenset([bool]): pl.Boolean,
    frozenset([date]): pl.Date,
    frozenset([datetime]): pl.Datetime("us"),
    frozenset([date, datetime]): pl.Datetime("us"),
    frozenset([time]): pl.Time,
}


class ParquetTable(Table):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._frame = pl.scan_parquet(source.path, glob=False, hive_partitioning=False)
        try:
            self.header = self._frame.collect_schema().names()
        except pl.exceptions.PolarsError:
            raise self._damaged() from None

    def chunks(self) -> Iterator[Chunk]:
        # By slices, as Polars' own batches read far ahead. Each is sized by the one before.
        done, length = 0, _FIRST_SLICE
        try:
            while len(frame := self._frame.slice(done, length).collect()):
                row_size = int(frame.estimated_size()) // len(frame) + 1
                chunk_rows = min(CHUNK_ROWS, CHUNK_CHARACTERS // row_size + 1)
                for part in frame.iter_slices(chunk_rows):
                    yield Chunk(range(done + 1, done + 1 + len(part)), list(part.get_columns()))
                    done += len(part)
                length = _CHUNKS_A_SLICE * chunk_rows
        except pl.exceptions.PolarsError:
            raise self._damaged() from None

    def _damaged(self) -> InputError:
        return InputError(f"{self.name}: this Parquet file is damaged or cut off; export it again")


def write_file(output: Output, path: Path) -> None:
    try:
        _write_in_parts(output, path)
    except pl.exceptions.ComputeError as error:  # how Polars reports a full disk
        raise OSError(str(error).rpartition(": ")[2]) from error


def _write_in_parts(output: Output, path: Path) -> None:
    """`path` is alone in a scratch folder, where the chunks wait: Polars cannot append."""
    names = output.unique_header()
    types = _column_types(output.table)
    parts: list[Path] = []
    for chunk in output.chunks:
        columns = [_typed(column, types.get(i)) for i, column in enumerate(chunk.columns)]
        parts.append(path.with_name(f"{len(parts)}.part"))
        pl.DataFrame(dict(zip(names, columns, strict=True))).write_parquet(parts[-1])
    if not parts:
        pl.DataFrame(schema=dict.fromkeys(names, pl.String)).write_parquet(path)
        return
    metadata = {}
    if isinstance(output.table, ParquetTable):  # pandas keeps its index there
        metadata = pl.read_parquet_metadata(output.table.source.path)
        metadata.pop("ARROW:schema", None)
    whole = pl.scan_parquet(parts, glob=False, hive_partitioning=False)
    whole.sink_parquet(path, row_group_size=CHUNK_ROWS, metadata=metadata or None)


def _column_types(table: Table) -> dict[int, Any]:
    """The type of each column whose cells are typed one by one and all fit the same type."""
    kinds: dict[int, set[type]] = {}
    for chunk in table.chunks():
        if isinstance(chunk.columns[0], pl.Series):
            break
        for position, column in enumerate(chunk.columns):
            found = kinds.setdefault(position, set())
            found.update(_kind(value) for value in column if not is_missing(value))
    return {position: _TYPES.get(frozenset(found)) for position, found in kinds.items()}


def _kind(value: Any) -> type:
    if isinstance(value, Decimal):
        return float if Decimal(repr(float(value))) == value else str
    return str if isinstance(value, int) and abs(value) >= 2**63 else type(value)


def _typed(column: Column, dtype: Any) -> pl.Series:
    if isinstance(column, pl.Series):
        return column
    if dtype is None:
        missing = pl.Series(list(map(is_missing, column)))
        return column_text(column).set(missing, None)
    cells = [None if is_missing(value) else value for value in column]
    if dtype == pl.Float64:
        cells = [value if value is None else float(value) for value in cells]
    return pl.Series(cells, dtype=dtype, strict=False)
