"""Open or write a table in whichever format it has."""

import codecs
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from importlib import import_module
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from fewlabel.atomic import atomic_path
from fewlabel.errors import InputError
from fewlabel.files.delimited import DelimitedTable
from fewlabel.files.encoding import find_encoding, open_text, undecodable
from fewlabel.files.folder import FolderTable
from fewlabel.files.records import JsonTable
from fewlabel.files.table import FrameTable, Output, Source, Table

# Modules are named here and imported on use, as openpyxl is slow to load.
_WRITERS = {
    ".csv": "delimited_writer",
    ".tsv": "delimited_writer",
    ".xlsx": "workbook_writer",
    ".xlsm": "workbook_writer",
    ".json": "records",
    ".jsonl": "records",
    ".ndjson": "records",
    ".parquet": "parquet",
}
TABLE_SUFFIXES = frozenset(_WRITERS)
_UNREADABLE = {  # by how a file begins
    rb"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected Excel file; save it as plain .xlsx",
    rb"PK.{28}mimetype.*opendocument": "an OpenDocument (.ods) file; save it as .xlsx or .csv",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "compressed; unpack it first",
    rb"%PDF": "a PDF file; give a CSV, TSV, XLSX, JSON or Parquet table",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)\b": (
        "HTML or XML; open it in a spreadsheet program and save it as .xlsx or .csv"
    ),
}


@contextmanager
def open_table(
    path: str | PathLike[str],
    wanted: Sequence[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> Iterator[Table]:
    """A file, a folder a class, or "-" for standard input. `wanted` names the needed columns."""
    is_stdin = str(path) == "-"
    source = Source(
        Path(path), "standard input" if is_stdin else str(path), wanted, sheet, encoding
    )
    if encoding is not None:
        _check_encoding(encoding)
    if not is_stdin and not source.path.exists():
        raise InputError(f"{path}: no such file or folder; check the name")
    if not is_stdin and source.path.is_dir():
        yield FolderTable(source)
    elif not is_stdin and source.path.is_file():
        yield _read(source)
    else:  # a pipe can be read only once
        with TemporaryDirectory(prefix="fewlabel-") as folder:
            copy = Path(folder, "input")
            pipe = nullcontext(sys.stdin.buffer) if is_stdin else source.path.open("rb")
            with pipe as stream, copy.open("wb") as file:
                shutil.copyfileobj(stream, file)
            yield _read(replace(source, path=copy))


def _check_encoding(encoding: str) -> None:
    try:
        "".encode(codecs.lookup(encoding).name)
    except LookupError:
        raise InputError(
            f"no encoding is called {encoding!r}; try a name like cp1251, shift_jis or gb18030"
        ) from None


def _read(source: Source) -> Table:
    with source.path.open("rb") as file:
        start = file.read(100)
    for signature, problem in _UNREADABLE.items():
        if re.match(signature, start, re.DOTALL):
            raise InputError(f"{source.name}: this is {problem}")
    if not start:
        raise InputError(f"{source.name}: the file is empty; it needs a header and rows")
    suffix = source.path.suffix.lower()
    if start.startswith(b"PK\x03\x04") or suffix == ".xlsx":
        from fewlabel.files.workbook import WorkbookTable

        return WorkbookTable(source)
    if source.sheet is not None:
        raise InputError(f"{source.name}: only an XLSX workbook has sheets; leave out --sheet")
    if start.startswith(b"PAR1") or suffix == ".parquet":
        from fewlabel.files.parquet import ParquetTable

        return ParquetTable(source)
    encoding = source.encoding or find_encoding(source.path)
    try:
        with open_text(source.path, encoding) as text:
            is_json = re.match(r'\s*(\[\s*)?\{\s*"', text.read(100))
    except UnicodeError:
        raise undecodable(source.name, encoding) from None
    if is_json or suffix in (".jsonl", ".ndjson", ".json"):
        return JsonTable(source, encoding)
    return DelimitedTable(source, encoding)


def check_table_name(target: Path, source: Path) -> None:
    """Refuse, before any work is done, a name whose format we cannot write."""
    suffix = target.suffix.lower()
    if source.suffix.lower() == ".xlsm" and suffix == ".xlsx":
        raise InputError(f"{target}: the copy of a workbook with macros must end in .xlsm")
    if suffix not in _WRITERS or (suffix == ".xlsm" != source.suffix.lower()):
        raise InputError(f"{target}: end the name in .csv, .tsv, .xlsx, .json, .jsonl or .parquet")


def first_row_number(table: Table, target: Path | None) -> int:
    """What a spreadsheet program or editor will call the output's first row of data."""
    if keeps_layout(table, target):
        return table.header_number + 1
    return 1 if target and _WRITERS[target.suffix.lower()] in ("records", "parquet") else 2


def keeps_layout(table: Table, target: Path | None) -> bool:
    """Whether the output is a copy of the input's workbook, with each row where it was."""
    writer = target and _WRITERS[target.suffix.lower()]
    return table.is_worksheet and writer == "workbook_writer"


def new_output(frame: pl.DataFrame, made_from: Table) -> Output:
    """A table of our own. As CSV it has the separator and decimal mark of the user's."""
    table = FrameTable(frame, made_from.source)
    like = made_from if isinstance(made_from, DelimitedTable) else table
    return Output(like, frame.columns, list(range(frame.width)), table.chunks())


def holds_lists(table: Table) -> bool:
    """Whether its format has cells that are lists, as JSON and Parquet do."""
    return not (isinstance(table, DelimitedTable | FolderTable) or table.is_worksheet)


def write_table(output: Output, target: Path) -> None:
    """In the format of the name's extension, whole or not at all."""
    writer = import_module(f"fewlabel.files.{_WRITERS[target.suffix.lower()]}")
    with atomic_path(target) as draft:
        writer.write_file(output, draft.with_name(target.name))
        draft.with_name(target.name).replace(draft)  # differs where the target is a link
