"""Parquet, through Arrow, as Polars cannot hold all of its types."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property
from io import BufferedWriter, FileIO
from itertools import chain, takewhile
from pathlib import Path
from typing import Any
from uuid import UUID

import polars as pl
from arro3 import core as arrow
from arro3.core import DataType
from arro3.io import read_parquet, write_parquet

from fewlabel.errors import InputError
from fewlabel.files.cells import Column, column_text, is_missing
from fewlabel.files.table import CHUNK_CHARACTERS, CHUNK_ROWS, Chunk, Output, Source, Table

_BATCH_ROWS = 250  # the largest run of so many rows sets the length of a chunk
_STRINGS = (DataType.is_string, DataType.is_large_string, DataType.is_string_view)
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
        with self._reading():
            pl.read_parquet_metadata(source.path)  # arro3 would panic at a damaged footer
            batches = read_parquet(source.path, batch_size=_BATCH_ROWS)
            self.schema = batches.schema
            row_size = max((batch.nbytes for batch in batches), default=0) // _BATCH_ROWS + 1
        self.header = self.schema.names
        self._chunk_rows = min(CHUNK_ROWS, CHUNK_CHARACTERS // row_size + 1)

    def chunks(self) -> Iterator[Chunk]:
        done = 0
        with self._reading():
            for batch in read_parquet(self.source.path, batch_size=self._chunk_rows):
                numbers = range(done + 1, done + 1 + batch.num_rows)
                yield Chunk(numbers, list(map(_column, batch.columns)))
                done += batch.num_rows

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except GeneratorExit, KeyboardInterrupt, SystemExit, MemoryError:
            raise
        except BaseException:  # a Rust library's panic is no Exception
            raise InputError(
                f"{self.name}: this Parquet file is damaged or cut off; export it again"
            ) from None


def _column(array: arrow.Array) -> Column:
    is_text = any(is_kind(array.type) for is_kind in _STRINGS)
    return pl.Series(array) if is_text else _ArrowColumn(array)


class _ArrowColumn(Sequence[Any]):
    """Cells that go back into Parquet untouched, and become Python's values only when asked for."""

    def __init__(self, array: arrow.Array) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __getitem__(self, rows: Any) -> Any:
        if isinstance(rows, slice):
            kept = range(len(self))[rows]
            return _ArrowColumn(self.array.slice(kept.start, len(kept)))
        return self._values[rows]

    @cached_property
    def _values(self) -> list[Any]:
        return _python_values(self.array)


def _python_values(array: arrow.Array) -> list[Any]:
    """The values, with text for those that Python cannot hold, such as a date past 9999."""
    kind = array.type
    if DataType.is_null(kind):
        return [None] * len(array)
    if kind == DataType.binary(16):
        return [value and str(UUID(bytes=value)) for value in array.to_pylist()]
    if DataType.is_decimal(kind):
        return [text and Decimal(text) for text in array.cast(DataType.string()).to_pylist()]
    with suppress(Exception):
        found = array.to_pylist()
        if found.count(None) == array.null_count and not _has_nanoseconds(array):
            return found
    with suppress(Exception):
        texts = array.cast(DataType.string()).to_pylist()
        return [text and text.replace("T", " ") for text in texts]
    if len(array) > 1:
        half = len(array) // 2
        return _python_values(array.slice(0, half)) + _python_values(array.slice(half))
    if DataType.is_temporal(kind):  # databases store these as the extreme numbers
        return ["infinity" if array.cast(DataType.int64()).to_pylist()[0] > 0 else "-infinity"]
    raise InputError(f"a Parquet value of type {kind} has no form as text; write a .parquet file")


def _has_nanoseconds(array: arrow.Array) -> bool:
    return array.type.time_unit == "ns" and (pl.Series(array.cast(DataType.int64())) % 1000).any()


class _Draft(BufferedWriter):
    """A file that holds errors back until the writer has ended, as it would panic at them."""

    error: BaseException | None = None

    def write(self, content: Any) -> int:
        with self._holding_back():
            super().write(content)
        return len(content)

    def flush(self) -> None:
        with self._holding_back():
            super().flush()

    def until_error(self, batches: Iterable[arrow.RecordBatch]) -> Iterator[arrow.RecordBatch]:
        with self._holding_back():
            yield from takewhile(lambda _: self.error is None, batches)

    @contextmanager
    def _holding_back(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self.error = self.error or error


def write_file(output: Output, path: Path) -> None:
    batches = _output_batches(output)
    first = next(batches, None)
    if first is None:
        pl.DataFrame(schema=dict.fromkeys(output.unique_header(), pl.String)).write_parquet(path)
        return
    # pandas keeps its index there.
    metadata = output.table.schema.metadata_str if isinstance(output.table, ParquetTable) else {}
    with _Draft(FileIO(path, "w")) as file:
        write_parquet(
            arrow.RecordBatchReader.from_batches(
                first.schema.with_metadata(metadata), file.until_error(chain([first], batches))
            ),
            file,
            compression="zstd(3)",
            max_row_group_size=max(first.num_rows, _BATCH_ROWS),
            key_value_metadata=metadata,
        )
    if file.error is not None:
        raise file.error


def _output_batches(output: Output) -> Iterator[arrow.RecordBatch]:
    table, names = output.table, output.unique_header()
    kept: dict[int, arrow.Field] = {}
    types: dict[int, Any] = {}
    if isinstance(table, ParquetTable):
        positions = set(range(len(table.header))) - set(output.written)
        kept = {position: table.schema.field(position) for position in positions}
    else:
        types = _column_types(table)
    for chunk in output.chunks:
        arrays, fields = [], []
        for position, column in enumerate(chunk.columns):
            array = _array(column, types.get(position))
            field = kept[position] if position in kept else arrow.Field("", array.type)
            arrays.append(array if array.type == field.type else array.cast(field.type))
            fields.append(field.with_name(names[position]))
        yield arrow.RecordBatch.from_arrays(arrays, schema=arrow.Schema(fields))


def _array(column: Column, dtype: Any) -> arrow.Array:
    if isinstance(column, _ArrowColumn):
        return column.array
    array = arrow.Array.from_arrow(_typed(column, dtype).rechunk())
    # Older readers do not know Polars' kind of string.
    if isinstance(column, pl.Series) and column.dtype == pl.List(pl.String):
        return array.cast(DataType.list(arrow.Field("element", DataType.large_string())))
    return array.cast(DataType.large_string()) if DataType.is_string_view(array.type) else array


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
