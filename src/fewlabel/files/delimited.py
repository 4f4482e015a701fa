"""Reading CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, compress, count, islice

from fewlabel.errors import InputError
from fewlabel.files.encoding import open_text, undecodable
from fewlabel.files.table import (
    HEADER_SEARCH_ROWS,
    WIDE_GAP,
    Chunk,
    Row,
    Source,
    Table,
    count_filled,
    count_wanted,
    find_header,
    in_chunks,
    without_wide_gaps,
)
from fewlabel.limits import MAX_DOCUMENT_BYTES

_SEPARATORS = ",;\t|"
_KEPT_BYTES = 64_000_000  # a file up to this size is parsed only once
_NOT_A_ROW = re.compile(r"\s*(```\w*|\x1a)?\s*")  # blank, a code fence, or DOS's end-of-file mark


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
        self._width = len(self.header)
        self._has_short_rows = False
        self._columns: list[int] | None = None  # where not all are kept
        self._kept: list[Chunk] | None = None
        if self._width - count_filled(self.header) >= WIDE_GAP:
            filled = set(compress(count(), self.header))
            for _, cells in self._body():
                filled.update(compress(range(self._width), cells))
            self._columns = without_wide_gaps(filled)
            self.header = [self.header[column] for column in self._columns]

    def chunks(self) -> Iterator[Chunk]:
        if self._kept is not None:
            yield from self._kept
            return
        read, is_small = [], self.source.path.stat().st_size <= _KEPT_BYTES
        for chunk in in_chunks(self._rows(), all_text=True):
            read += [chunk] * is_small
            yield chunk
        self._kept = read if is_small else None

    def check_labels(self, position: int, labels: Collection[str], lone_rows: set[int]) -> None:
        """Where rows may be short, one with a cell too many or a swallowed line still fits."""
        if not self._has_short_rows:
            return
        position = self._columns[position] if self._columns else position
        separator = self._dialect.separator
        words = {label for label in labels if not label.isdecimal()}
        shapes: Counter[tuple[int, bool]] = Counter()  # of the labelled rows
        lone = {}
        for number, cells in self._body():
            for first_line in (cell.splitlines()[0] for cell in cells if "\n" in cell):
                if words.intersection(first_line.split(separator)[1:]):
                    raise InputError(
                        f"{self.name}: row {number} has an unclosed quote, which swallows the "
                        'rows below it; write a quote inside a quoted cell as ""'
                    )
            if len(cells) > position and cells[position].strip():
                shapes[len(cells), cells[position].startswith(" ")] += 1
                if number in lone_rows:
                    lone[number] = cells
        for number, cells in lone.items():
            (usual_width, usually_spaced), _ = shapes.most_common(1)[0]
            is_half_a_text = cells[position].startswith(" ") and not usually_spaced
            is_pushed = len(cells) > usual_width and (
                not cells[-1] or any(cell in labels for cell in cells[position + 1 :])
            )
            if is_half_a_text or is_pushed:
                raise InputError(
                    f"{self.name}: in row {number}, {cells[position][:40]!r} seems to have slipped "
                    f"into the label column; put quotes around a text that contains {separator!r}, "
                    "or give every row all its cells"
                )

    def _body(self) -> Iterator[tuple[int, list[str]]]:
        return islice(enumerate(self._records(self._dialect), 1), self._header_index + 1, None)

    def _rows(self) -> Iterator[Row]:
        blank_lines: list[Row] = []
        for number, cells in self._body():
            if len(cells) <= 1 and _NOT_A_ROW.fullmatch("".join(cells)):
                if self._width == 1:  # an empty text, unless the file ends here
                    blank_lines.append(Row(number, cells or [""], 0))
                continue
            if blank_lines:
                yield from blank_lines
                blank_lines = []
            if len(cells) != self._width:
                cells = self._to_width(number, cells)
            if self._columns:
                cells = [cells[column] for column in self._columns]
            yield Row(number, cells, sum(map(len, cells)))

    def _to_width(self, number: int, cells: list[str]) -> list[str]:
        width = self._width
        self._has_short_rows |= len(cells) < width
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
