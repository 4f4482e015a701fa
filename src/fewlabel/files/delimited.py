"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

import polars as pl

from fewlabel.errors import InputError
from fewlabel.files.cells import Column, column_text
from fewlabel.files.encoding import open_text, undecodable
from fewlabel.files.table import (
    HEADER_SEARCH_ROWS,
    Chunk,
    Output,
    Row,
    Source,
    Table,
    count_filled,
    count_wanted,
    find_header,
    in_chunks,
)
from fewlabel.limits import MAX_DOCUMENT_BYTES

_SEPARATORS = ",;\t|"
_NOT_A_ROW = re.compile(r"\s*(```\w*|\x1a)?\s*")  # blank, a code fence, or DOS's end-of-file mark
# What a spreadsheet program would calculate. "-1" and "@ann thanks!" call nothing.
FORMULA = r"(?s)^\s*(=|[-+@].*(\w\(|\|.*!))"


@dataclass(frozen=True)
class _Dialect:
    separator: str
    padded: bool = False  # a space follows each separator
    quotes: bool = True


class DelimitedTable(Table):
    encoding: str

    def __init__(self, source: Source, encoding: str) -> None:
        super().__init__(source)
        self.encoding = encoding
        csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_BYTES))
        tabs_first = source.path.suffix.lower() == ".tsv"
        separators = sorted(_SEPARATORS, key=lambda s: tabs_first and s != "\t")
        self._dialect = self._refine(max(map(_Dialect, separators), key=self._fit))
        rows = self._first_rows(self._dialect)
        if not any(map(count_filled, rows)):
            raise InputError(f"{self.name}: the file is empty; it needs a header and rows")
        self._header_index = find_header(rows, source.wanted)
        self.header = rows[self._header_index]
        self.title_rows = sum(count_filled(row) > 0 for row in rows[: self._header_index])
        # Some tools end every row but the header with a separator.
        body = [row for row in rows[self._header_index + 1 :] if len(row) > 1]
        self._closed_rows = bool(body) and all(len(row) > len(self.header) for row in body)
        self.separator = self._dialect.separator if len(self.header) > 1 else ","

    def chunks(self) -> Iterator[Chunk]:
        return in_chunks(self._rows(), all_text=True)

    def _rows(self) -> Iterator[Row]:
        width = len(self.header)
        blank_lines: list[Row] = []
        records = enumerate(self._records(self._dialect), 1)
        for number, cells in islice(records, self._header_index + 1, None):
            if len(cells) <= 1 and _NOT_A_ROW.fullmatch("".join(cells)):
                if width == 1:  # an empty text, unless the file ends here
                    blank_lines.append(Row(number, cells or [""], 0))
                continue
            if blank_lines:
                yield from blank_lines
                blank_lines = []
            if len(cells) != width:
                cells = self._to_width(number, cells)
            yield Row(number, cells, sum(map(len, cells)))

    def _to_width(self, number: int, cells: list[str]) -> list[str]:
        width = len(self.header)
        # A separator in an unquoted text pushes its second half into the label's column.
        if len(cells) > width and count_filled(cells[width if self._closed_rows else width - 1 :]):
            raise InputError(
                f"{self.name}: row {number} has {len(cells)} cells but the header has {width}; "
                f"put quotes around a text that contains {self._dialect.separator!r}, "
                "or name the extra column"
            )
        return (cells + [""] * width)[:width]

    def _records(self, dialect: _Dialect, strict: bool = True) -> Iterator[list[str]]:
        number = 0
        try:
            with open_text(self.source.path, self.encoding) as file:
                for cells in csv.reader(
                    file,
                    delimiter=dialect.separator,
                    skipinitialspace=dialect.padded,
                    quoting=csv.QUOTE_MINIMAL if dialect.quotes else csv.QUOTE_NONE,
                    strict=strict,
                ):
                    number += 1
                    yield cells
        except UnicodeError:
            raise undecodable(self.name, self.encoding) from None
        except csv.Error as error:
            problem = 'has a stray or unclosed quote; write a quote inside a quoted cell as ""'
            if "limit" in str(error):
                problem = (
                    f"has a cell over the limit of {MAX_DOCUMENT_BYTES:,} bytes; "
                    "shorten it, or close its quote"
                )
            raise InputError(f"{self.name}: row {number + 1} {problem}") from None

    def _first_rows(self, dialect: _Dialect) -> list[list[str]]:
        rows: list[list[str]] = []
        try:
            rows.extend(islice(self._records(dialect, strict=False), HEADER_SEARCH_ROWS))
        except InputError:  # perhaps only this dialect's fault; if not, reading will meet it again
            if not rows:
                raise
        return rows

    def _fit(self, dialect: _Dialect) -> tuple[int, bool, int, int]:
        """How well a separator reads the file: it finds the names, and rows match the header."""
        rows = self._first_rows(dialect) or [[]]
        header, *body = rows[find_header(rows, self.source.wanted) :]
        regular = sum(len(row) == len(header) for row in body)
        return count_wanted(header, self.source.wanted), len(header) > 1, regular, len(header)

    def _refine(self, dialect: _Dialect) -> _Dialect:
        rows = self._first_rows(dialect) or [[]]
        header, *body = rows[find_header(rows, self.source.wanted) :]
        later_cells = filter(None, chain(header[1:], *(row[1:2] for row in body)))
        if len(header) > 1 and all(cell.startswith(" ") for cell in later_cells):
            return _Dialect(dialect.separator, padded=True)
        if dialect.separator == "\t" and self._quotes_are_text(len(header)):
            return _Dialect("\t", quotes=False)
        return dialect

    def _quotes_are_text(self, width: int) -> bool:
        """Databases write TSV a line a row with no quoting, so a text may begin with a quote."""
        lines, any_quote = 0, False
        for cells in self._records(_Dialect("\t", quotes=False)):
            if cells and len(cells) != width:
                return False
            lines += 1
            any_quote = any_quote or any(cell.startswith('"') for cell in cells)
        with suppress(InputError):
            return any_quote and sum(1 for _ in self._records(_Dialect("\t"))) != lines
        return True


def write_stream(
    output: Output, stream: BinaryIO, separator: str = ",", line_end: str = "\n"
) -> None:
    """UTF-8, the header first."""
    for text in _blocks(output, separator, line_end, disarm=False):
        stream.write(text.encode())


def write_file(output: Output, path: Path) -> None:
    """As Excel expects it: with a byte-order mark, and the separator of the user's region."""
    table = output.table
    separator, encoding = ",", "utf-8-sig"
    if path.suffix.lower() == ".tsv":
        separator = "\t"
    elif isinstance(table, DelimitedTable) and table.separator != "\t":
        separator = table.separator
    elif isinstance(table, DelimitedTable) and table.source.path.suffix.lower() == ".csv":
        separator = "\t"
        if "16" in table.encoding:  # Excel splits a .csv file at tabs only in UTF-16
            encoding = "utf-16"
    # Other formats mark a cell as text. CSV cannot, so we would be the ones to make it a formula.
    disarm = not isinstance(table, DelimitedTable)
    with path.open("w", encoding=encoding, newline="") as file:
        file.writelines(_blocks(output, separator, "\r\n", disarm))


def _blocks(output: Output, separator: str, line_end: str, disarm: bool) -> Iterator[str]:
    header: list[Column] = [[name] for name in output.header]
    for columns in chain([header], (chunk.columns for chunk in output.chunks)):
        frame = pl.DataFrame({str(i): column_text(column) for i, column in enumerate(columns)})
        if disarm:
            found = frame.select(pl.all().str.count_matches(FORMULA).sum())
            output.disarmed += sum(found.row(0))
            frame = frame.select(pl.all().str.replace(FORMULA, "'$0"))
        yield frame.select(pl.all().replace("", None)).write_csv(
            include_header=False, separator=separator, line_terminator=line_end
        )
