"""Writing an XLSX workbook.

A workbook that came in goes out as a copy with just our cells changed. Loading and saving it
with a library would drop its charts, its pivot tables and the results of its formulas.
"""

import re
import shutil
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import chain, groupby
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries

from fewlabel.errors import InputError
from fewlabel.files.cells import cell_text, values
from fewlabel.files.table import Output
from fewlabel.files.workbook import WorkbookTable
from fewlabel.files.workbook_package import attribute, excel_tables

_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ROW = re.compile(r"<(\w+:|)row\b([^>]*?)(?:/>|>(.*?)</\1row>)", re.DOTALL)
_COLUMNS = re.compile(r"<(\w+:|)col\s([^>]*?)(?:/>|></\1col>)")
_MERGED = re.compile(r"<(?:\w+:)?mergeCell\s[^>]*?(?:/>|></[^>]*>)")
_CELL = re.compile(r"<(\w+:|)c\b([^>]*?)(?:/>|>.*?</\1c>)", re.DOTALL)


def write_file(output: Output, path: Path) -> None:
    if isinstance(output.table, WorkbookTable):
        _write_copy(output, output.table, path)
    else:
        _write_new(output, path)


def _escaped(text: str) -> str:
    """Excel's own notation for the characters that XML cannot hold."""
    return _NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _write_new(output: Output, path: Path) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"
    rows = chain.from_iterable(
        zip(chunk.numbers, *map(values, chunk.columns), strict=True) for chunk in output.chunks
    )
    try:
        for count, (number, *cells) in enumerate(chain([(1, *output.header)], rows), 1):
            stored = list(map(_storable, cells))
            longest = max(len(value) if isinstance(value, str) else 0 for value in stored)
            if count > _EXCEL_ROWS or len(cells) > _EXCEL_COLUMNS or longest > _EXCEL_CHARACTERS:
                raise InputError(
                    f"{output.table.name}: row {number} does not fit in XLSX, which holds "
                    f"{_EXCEL_ROWS:,} rows and {_EXCEL_CHARACTERS:,} characters a cell; "
                    "write .csv or .parquet"
                )
            sheet.append([_new_cell(sheet, value) for value in stored])
    finally:
        sheet.close()
    book.save(path)


def _storable(value: Any) -> Any:
    """The value itself where Excel can hold it exactly, or else its text."""
    if isinstance(value, int | float | Decimal) and value == value and -1e15 < value < 1e15:
        return value if Decimal(f"{value:.16g}") == Decimal(str(value + 0)) else cell_text(value)
    if isinstance(value, datetime | time) and (value.tzinfo or value.microsecond % 1000):
        return cell_text(value)
    if isinstance(value, time | timedelta) or (isinstance(value, date) and value.year >= 1900):
        return value
    return _escaped(cell_text(value)) or None


def _new_cell(sheet: Any, value: Any) -> Any:
    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(sheet, value)
    cell.data_type = "s"  # not a formula, whatever it begins with
    return cell


def _write_copy(output: Output, table: WorkbookTable, path: Path) -> None:
    with ZipFile(table.source.path) as old, ZipFile(path, "w", ZIP_DEFLATED) as new:
        tables = excel_tables(old, table.member)
        for name in old.namelist():
            with new.open(name, "w") as target:
                if name == table.member:
                    parts = _new_sheet(old.read(name).decode(), output, table)
                    target.writelines(part.encode() for part in parts)
                elif name in tables:
                    target.write(_widen_table(old.read(name).decode(), output, table).encode())
                else:
                    with old.open(name) as member:
                        shutil.copyfileobj(member, target)


def _new_sheet(xml: str, output: Output, table: WorkbookTable) -> Iterator[str]:
    header = (table.header_number, *(output.header[i] for i in output.written))
    answers = chain.from_iterable(
        zip(chunk.numbers, *(values(chunk.columns[i]) for i in output.written), strict=True)
        for chunk in output.chunks
    )
    pending = chain([header], answers)
    answer: tuple[Any, ...] | None = next(pending)
    columns = list(map(table.sheet_column, output.written))
    number = done = 0
    for row in _ROW.finditer(xml):
        between = xml[done : row.start()]
        yield between if done else _show_columns(_widen_dimension(between, columns), columns)
        done = row.end()
        number = int(attribute("r", row[2]) or number + 1)
        while answer and answer[0] < number:  # an empty row is not stored
            answer = next(pending, None)
        if answer and answer[0] == number:
            cells = dict(zip(columns, answer[1:], strict=True))
            yield _new_row(row, number, cells, is_header=number == table.header_number)
        else:
            yield row[0]
    for _ in pending:
        pass
    yield _unmerge(_widen_filter(xml[done:], "autoFilter", output, table), columns, table)


def _new_row(row: re.Match[str], number: int, new: dict[int, Any], is_header: bool) -> str:
    prefix, attributes, content = row[1], row[2], row[3] or ""
    cells, styles = {}, {}
    position = -1
    for cell in _CELL.finditer(content):
        letters = attribute("r", cell[2]).rstrip("0123456789")
        position = column_index_from_string(letters) - 1 if letters else position + 1
        cells[position], styles[position] = cell[0], attribute("s", cell[2])
    for position, value in new.items():
        if is_header:  # look like the name to the left
            styles[position] = styles.get(position) or styles.get(position - 1, "")
        address = f"{get_column_letter(position + 1)}{number}"
        cell_xml = _cell_xml(address, styles.get(position, ""), value)
        cells[position] = re.sub("<(/?)", rf"<\1{prefix}", cell_xml) if prefix else cell_xml
    attributes = re.sub(r'\sspans="[^"]*"', "", attributes)
    body = "".join(cells[position] for position in sorted(cells)) + _CELL.sub("", content)
    return f"<{prefix}row{attributes}>{body}</{prefix}row>"


def _cell_xml(address: str, style: str, value: Any) -> str:
    start = f'<c r="{address}"' + (f' s="{style}"' if style else "")
    if value is None:
        return f"{start}/>"
    if isinstance(value, bool):
        return f'{start} t="b"><v>{value:d}</v></c>'
    if isinstance(value, str | list):
        text = escape(_escaped(cell_text(value)))
        return f'{start} t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
    return f"{start}><v>{value}</v></c>"


def _show_columns(xml: str, columns: list[int]) -> str:
    """Take our columns out of any range of hidden ones."""

    def split(match: re.Match[str]) -> str:
        tag = match[0]
        if attribute("hidden", tag) not in ("1", "true") and attribute("width", tag) != "0":
            return tag
        first, last = int(attribute("min", tag)), int(attribute("max", tag))
        parts = []
        for ours, run in groupby(range(first, last + 1), lambda number: number - 1 in columns):
            numbers = list(run)
            rest = re.sub(r"""\b(min|max)=["']\d+["']\s*""", "", match[2])
            rest = 'width="16" customWidth="1"' if ours else rest
            parts.append(f'<{match[1]}col min="{numbers[0]}" max="{numbers[-1]}" {rest}/>')
        return "".join(parts)

    return _COLUMNS.sub(split, xml)


def _unmerge(xml: str, columns: list[int], table: WorkbookTable) -> str:
    """End merged cells before our columns, where they would hide the answers."""

    def cut(match: re.Match[str]) -> str:
        ref = attribute("ref", match[0])
        left, top, right, bottom = range_boundaries(ref)
        covered = [column for column in columns if left <= column + 1 <= right]
        if not covered or bottom < table.header_number:
            return match[0]
        right = min(covered)
        if right < left or (left, top) == (right, bottom):
            return ""
        return match[0].replace(ref, f"{ref.split(':')[0]}:{get_column_letter(right)}{bottom}")

    kept = _MERGED.sub(cut, xml)
    if kept == xml:
        return xml
    kept = re.sub(r'(mergeCells) count="\d+"', r"\1", kept)
    return re.sub(r"<(\w+:|)mergeCells>\s*</\1mergeCells>", "", kept)


def _widen_dimension(xml: str, columns: list[int]) -> str:
    def widen(match: re.Match[str]) -> str:
        last = max([column_index_from_string(match[2]) - 1, *columns])
        return match[1] + get_column_letter(last + 1)

    return re.sub(r'(dimension ref="[A-Z]+\d+:)([A-Z]+)', widen, xml)


def _widen_filter(xml: str, tag: str, output: Output, table: WorkbookTable) -> str:
    """Take in the new columns, or sorting the rows would leave the answers behind."""
    old, new = table.width, table.width + len(output.header) - len(table.header)
    start = rf'(<(?:\w+:)?{tag}\b[^>]*?\sref="[A-Z]+{table.header_number}:)'
    return re.sub(rf"{start}{get_column_letter(old)}(?=\d)", rf"\g<1>{get_column_letter(new)}", xml)


def _widen_table(xml: str, output: Output, table: WorkbookTable) -> str:
    wider = _widen_filter(xml, "table", output, table)
    if wider == xml or "</tableColumns>" not in xml or "queryTable" in xml:
        return xml
    ids = [int(found) for found in re.findall(r'<tableColumn\b[^>]*?\sid="(\d+)"', xml)]
    names = output.header[len(table.header) :]
    added = "".join(
        f'<tableColumn id="{number}" name={quoteattr(_escaped(name))}/>'
        for number, name in enumerate(names, max(ids) + 1)
    )
    wider = re.sub(r'(<tableColumns count=")\d+', rf"\g<1>{len(ids) + len(names)}", wider)
    wider = wider.replace("</tableColumns>", f"{added}</tableColumns>")
    return _widen_filter(wider, "autoFilter", output, table)
