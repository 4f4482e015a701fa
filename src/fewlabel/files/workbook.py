"""Reading an XLSX workbook."""

import re
import warnings
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from decimal import Decimal
from io import BytesIO
from itertools import islice
from typing import Any, BinaryIO
from zipfile import BadZipFile, ZipFile

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.escape import unescape

from fewlabel.errors import InputError
from fewlabel.files.cells import Uncalculated, cell_text
from fewlabel.files.table import (
    HEADER_SEARCH_ROWS,
    Chunk,
    Row,
    Source,
    Table,
    count_filled,
    count_wanted,
    find_header,
    fold,
    in_chunks,
    quoted,
    without_wide_gaps,
)
from fewlabel.files.workbook_package import attribute, excel_tables, open_sheets, sheet_parser
from fewlabel.limits import MAX_WORKBOOK_BYTES

_DAMAGED = (BadZipFile, zlib.error, LookupError, SyntaxError, TypeError, ValueError)
_FORMULA_WITHOUT_RESULT = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
# A formula that counts or adds up its own column.
_TOTAL = re.compile(
    rb'<c r="([A-Z]+)(\d+)"[^>]*><f\b[^>]*>(?:SUBTOTAL|SUM|COUNT)\w*\([\d,$]*\1\$?\d+:'
)

Cells = dict[int, Any]  # a row's filled cells, by their columns from 0


class WorkbookTable(Table):
    """One worksheet. It is held in memory, as parsing it is the slow part."""

    is_worksheet = True

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        try:
            with source.path.open("rb") as file, warnings.catch_warnings():
                warnings.simplefilter("ignore")  # about styles and extensions, which we don't touch
                self._read(file)
        except InputError:
            raise
        except _DAMAGED:
            raise InputError(
                f"{source.name}: this is damaged or not an XLSX workbook; save it again as .xlsx"
            ) from None

    def chunks(self) -> Iterator[Chunk]:
        numbers = without_wide_gaps(self._rows, self.header_number + 1)
        return in_chunks(self._row(number, self._rows.get(number, {})) for number in numbers)

    def sheet_column(self, position: int) -> int:
        """Where a column of the output lies in the sheet. New ones go right beside the table."""
        new = position - len(self.header)
        return self._columns[position] if new < 0 else self.width + new

    def _row(self, number: int, cells: Cells) -> Row:
        size = sum(len(str(cell)) for cell in cells.values())
        return Row(number, list(map(cells.get, self._columns)), size)

    def _read(self, file: BinaryIO) -> None:
        archive = ZipFile(file)
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise InputError(
                f"{self.name}: unpacked, the workbook is over the limit of "
                f"{MAX_WORKBOOK_BYTES:,} bytes; save the sheet as CSV"
            )
        if "[Content_Types].xml" not in archive.namelist() or not any(
            name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist()
        ):
            raise InputError(
                f"{self.name}: this is a ZIP archive or another program's document; "
                "unpack it, or export the table as .xlsx or .csv"
            )
        sheets = open_sheets(file)
        sheet = self._choose(sheets)
        if len(sheets) > 1:
            self.name = f"{self.name}, sheet {sheet.title!r}"
        self.member: str = sheet._worksheet_path
        with sheet._get_source() as stream:
            xml = stream.read()
        parser = sheet_parser(sheet, BytesIO(xml))
        stored = parser.parse()
        if _FORMULA_WITHOUT_RESULT.search(xml):
            stored = _with_formulas(stored, sheet_parser(sheet, BytesIO(xml), True).parse())
        self._lay_out(dict(sorted(_filled_rows(sheet, stored), key=lambda row: row[0])))
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            self._spread(merged.min_col - 1, merged.min_row, merged.max_row)
        self._find_totals(xml, archive)

    def _lay_out(self, rows: dict[int, Cells]) -> None:
        """Find the header, and keep the rows below it."""
        if not rows:
            raise InputError(f"{self.name}: the sheet is empty; choose another with --sheet")
        first = list(islice(rows, HEADER_SEARCH_ROWS))
        columns = without_wide_gaps({column for number in first for column in rows[number]})
        shown = [list(map(rows[number].get, columns)) for number in first]
        self.title_rows = find_header(shown, self.source.wanted)
        self.header_number = first[self.title_rows]
        names = rows[self.header_number]
        self._rows = {number: row for number, row in rows.items() if number > self.header_number}
        self._numbers = list(self._rows)
        self._columns = without_wide_gaps(set(names).union(*self._rows.values()))
        self.header = [cell_text(names.get(column)) for column in self._columns]
        taken = set(self._columns)
        self.width = next(c + 1 for c in self._columns if c + 1 not in taken and c >= min(names))
        self._wanted = {c for c in names if count_wanted([names[c]], self.source.wanted)}

    def _spread(self, column: int, top: int, bottom: int) -> None:
        """A merged cell stands for each of its rows. An amount does not, or sums would change."""
        below = self._numbers[
            bisect_right(self._numbers, top) : bisect_left(self._numbers, bottom + 1)
        ]
        if top == self.header_number and column in self._wanted:
            self.not_data.update(below)
        value = self._rows.get(top, {}).get(column)
        if isinstance(value, str) or (value is not None and column in self._wanted):
            for number in below:
                self._rows[number][column] = value

    def _find_totals(self, xml: bytes, archive: ZipFile) -> None:
        for letters, number in _TOTAL.findall(xml):
            if column_index_from_string(letters.decode()) - 1 in self._wanted:
                self.not_data.add(int(number))
        for member in excel_tables(archive, self.member):
            table = archive.read(member).decode()
            left, _, right, bottom = range_boundaries(attribute("ref", table))
            ours = any(left <= column + 1 <= right for column in self._wanted or self._columns)
            if ours and attribute("totalsRowCount", table) == "1":
                self.not_data.add(bottom)

    def _choose(self, sheets: list[Any]) -> Any:
        name = self.source.sheet
        if name is None:
            return max(sheets, key=self._fit)
        for sheet in sheets:
            if fold(sheet.title) == fold(name):
                return sheet
        if name.isdecimal() and 1 <= int(name) <= len(sheets):
            return sheets[int(name) - 1]
        titles = quoted([sheet.title for sheet in sheets], most=30)
        raise InputError(f"{self.name}: no sheet {name!r}; choose one of {titles} with --sheet")

    def _fit(self, sheet: Any) -> tuple[bool, int, bool]:
        """Prefer a visible sheet with the wanted columns, then one that is more than a note."""
        with sheet._get_source() as xml:
            stored = islice(sheet_parser(sheet, xml).parse(), HEADER_SEARCH_ROWS)
            rows = [cells.values() for _, cells in _filled_rows(sheet, stored)]
        wanted = max((count_wanted(row, self.source.wanted) for row in rows), default=0)
        return sheet.sheet_state == "visible", wanted, sum(count_filled(r) > 1 for r in rows) > 1


def _filled_rows(sheet: Any, stored: Iterable[Any]) -> Iterator[tuple[int, Cells]]:
    for number, cells in stored:
        row = {
            cell["column"] - 1: _value(ReadOnlyCell(sheet, **cell))
            for cell in cells
            if cell["value"] is not None
        }
        if count_filled(row.values()):
            yield number, row


def _with_formulas(results: Iterable[Any], formulas: Iterable[Any]) -> Iterator[Any]:
    for (number, cells), (_, sources) in zip(results, formulas, strict=True):
        for cell, source in zip(cells, sources, strict=True):
            if source["data_type"] == "f" and cell["value"] is None and cell["data_type"] != "str":
                cell["value"] = Uncalculated(getattr(source["value"], "text", source["value"]))
        yield number, cells


def _value(cell: ReadOnlyCell) -> Any:
    value = cell.value
    if type(value) is str:
        return unescape(value) if "_x" in value else value
    if isinstance(value, datetime) and value.time() == time() and "h" not in cell.number_format:
        return value.date()
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # an id, shown with its zeros
    if type(value) is float and re.fullmatch(r"0\.00+", cell.number_format):
        shown = f"{value:.{len(cell.number_format) - 2}f}"
        return Decimal(shown) if float(shown) == value else value  # code 1.10 is not code 1.1
    return value
