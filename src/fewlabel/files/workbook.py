"""Reading an XLSX workbook."""

import re
import warnings
import zlib
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any, BinaryIO
from zipfile import BadZipFile, ZipFile

from openpyxl import load_workbook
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
)
from fewlabel.limits import MAX_WORKBOOK_BYTES

_DAMAGED = (BadZipFile, zlib.error, KeyError, IndexError, SyntaxError, TypeError, ValueError)
_FORMULA_WITHOUT_RESULT = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


class WorkbookTable(Table):
    """One worksheet. It is held in memory, as parsing it is the slow part."""

    is_worksheet = True

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        try:
            with source.path.open("rb") as file, warnings.catch_warnings():
                warnings.simplefilter("ignore")  # about styles and extensions, which we don't touch
                rows = self._read(file)
        except InputError:
            raise
        except _DAMAGED:
            raise InputError(
                f"{source.name}: this is damaged or not an XLSX workbook; save it again as .xlsx"
            ) from None
        while rows and not rows[-1]:
            rows.pop()
        if not rows:
            raise InputError(f"{self.name}: the sheet is empty; choose another with --sheet")
        start = find_header(rows[:HEADER_SEARCH_ROWS], source.wanted)
        width = max(map(len, rows))
        self.header_number = start + 1
        self.header = [cell_text(cell) for cell in rows[start]] + [""] * (width - len(rows[start]))
        self.title_rows = sum(map(bool, rows[:start]))
        self._body = rows[start + 1 :]

    def chunks(self) -> Iterator[Chunk]:
        padding = [None] * len(self.header)
        return in_chunks(
            Row(number, cells + padding[len(cells) :], sum(len(str(cell)) for cell in cells))
            for number, cells in enumerate(self._body, self.header_number + 1)
        )

    def _read(self, file: BinaryIO) -> list[list[Any]]:
        archive = ZipFile(file)
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise InputError(
                f"{self.name}: unpacked, the workbook is over the limit of "
                f"{MAX_WORKBOOK_BYTES:,} bytes; save the sheet as CSV"
            )
        book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        sheet = self._choose(book.worksheets)
        if len(book.worksheets) > 1:
            self.name = f"{self.name}, sheet {sheet.title!r}"
        self.member: str = sheet._worksheet_path
        if not _FORMULA_WITHOUT_RESULT.search(archive.read(self.member)):
            return [_trimmed(list(map(_value, cells))) for cells in _cells(sheet)]
        formulas = load_workbook(file, read_only=True, keep_links=False)[sheet.title]
        return [
            _trimmed(list(map(_value_or_formula, *cells)))
            for cells in zip(_cells(sheet), _cells(formulas), strict=True)
        ]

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
        rows = [list(map(_value, cells)) for cells in islice(_cells(sheet), HEADER_SEARCH_ROWS)]
        wanted = max((count_wanted(row, self.source.wanted) for row in rows), default=0)
        return sheet.sheet_state == "visible", wanted, sum(count_filled(r) > 1 for r in rows) > 1


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # export tools often state a wrong size
    return iter(sheet.iter_rows())


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return unescape(value) if "_x" in value else value
    if isinstance(value, datetime) and value.time() == time() and "h" not in cell.number_format:
        return value.date()
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # an id, shown with its zeros
    return value


def _value_or_formula(result: Any, formula: Any) -> Any:
    if formula.data_type == "f" and result.value is None and result.data_type != "str":
        return Uncalculated(getattr(formula.value, "text", formula.value))
    return _value(result)


def _trimmed(cells: list[Any]) -> list[Any]:
    while cells and cells[-1] is None:
        cells.pop()
    return cells
