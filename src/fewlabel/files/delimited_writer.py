"""Writing CSV and TSV."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import polars as pl

from fewlabel.files.cells import Column, column_text
from fewlabel.files.delimited import DelimitedTable
from fewlabel.files.numbers import Written, decimal_marks
from fewlabel.files.table import Output, count_wanted

# What a spreadsheet program would calculate. "-1", "--" and "@ann thanks!" are no formulas.
_FORMULA = r"(?s)^[\s\x00-\x1f]*([=＝]|[-+].*\w|@.*(\w\(|\|.*!))"
_NUMBER = r"^\s*[-+]([\d.,]+([eE][-+]?\d+)?%?|inf)\s*$"
_SAMPLE_ROWS = 1000


def plain_csv(output: Output) -> Iterator[str]:
    """For other programs, block by block: commas, the header first, the user's cells unchanged."""
    return _blocks(output, ",", "\n", ".", output.written)


def write_file(output: Output, path: Path) -> None:
    """As Excel expects it: with a byte-order mark, and the marks of the user's region."""
    table = output.table
    separator, encoding, decimal_mark = ",", "utf-8-sig", "."
    if path.suffix.lower() == ".tsv":
        separator = "\t"
    elif isinstance(table, DelimitedTable) and table.separator != "\t":
        separator = table.separator
    elif isinstance(table, DelimitedTable) and table.source.path.suffix.lower() == ".csv":
        separator = "\t"
        if "16" in table.encoding:  # Excel splits a .csv file at tabs only in UTF-16
            encoding = "utf-16"
    # Other formats mark a cell as text. CSV cannot, so we would be the ones to make it a formula.
    guarded = list(range(len(output.header)))
    if isinstance(table, DelimitedTable):
        guarded = output.written
        decimal_mark = "." if separator == "," else _decimal_mark(table)
    with path.open("w", encoding=encoding, newline="") as file:
        file.writelines(_blocks(output, separator, "\r\n", decimal_mark, guarded))


def _decimal_mark(table: DelimitedTable) -> str:
    """That of the table's own numbers, or else the one that goes with its separator."""
    marks = decimal_marks(
        Written(cell, "")
        for chunk in islice(table.chunks(), 1)
        for name, column in zip(table.header, chunk.columns, strict=False)
        if not count_wanted([name], table.source.wanted)  # label 1.10 is a code
        for cell in column[:_SAMPLE_ROWS]
        if re.fullmatch(r"-?\d+([.,]\d{3})?[.,]\d{1,3}|-?\d+[.,]\d+", cell)
    )
    return marks.pop() if len(marks) == 1 else "," if table.separator == ";" else "."


def _blocks(
    output: Output, separator: str, line_end: str, decimal_mark: str, guarded: list[int]
) -> Iterator[str]:
    header: list[Column] = [[name] for name in output.header]
    for columns in chain([header], (chunk.columns for chunk in output.chunks)):
        texts = list(map(column_text, columns))
        for position in guarded:
            column, cells = columns[position], texts[position]
            if isinstance(column, pl.Series) and column.dtype.is_float():
                texts[position] = cells.str.replace(".", decimal_mark, literal=True)
            elif (formulas := cells.str.contains(_FORMULA) & ~cells.str.contains(_NUMBER)).any():
                output.disarmed += int(formulas.sum())
                texts[position] = ("'" + cells).zip_with(formulas, cells)
        frame = pl.DataFrame({str(position): cells for position, cells in enumerate(texts)})
        yield frame.select(pl.all().replace("", None)).write_csv(
            include_header=False, separator=separator, line_terminator=line_end
        )
