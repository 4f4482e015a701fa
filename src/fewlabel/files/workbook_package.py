"""Opening an XLSX file with openpyxl, and mending what that reads wrongly."""

import posixpath
import re
from io import BytesIO
from typing import Any, BinaryIO
from zipfile import ZipFile

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

_STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS.encode(),
}


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        """With escapes as they are stored. openpyxl undoes half of `_x005F_`, and only here."""
        part = self.package.find(SHARED_STRINGS)
        if part is not None:
            with self.archive.open(part.PartName[1:]) as xml:
                for _, node in iterparse(xml):
                    if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                        self.shared_strings.append(Text.from_tree(node).content)
                        node.clear()


def open_sheets(file: BinaryIO) -> list[Any]:
    reader = _Reader(_transitional(file), read_only=True, keep_links=False)
    reader.read()
    return list(reader.wb.worksheets)


def sheet_parser(sheet: Any, xml: Any, formulas: bool = False) -> WorkSheetParser:
    """It yields just the stored cells, where `iter_rows` fills the whole rectangle."""
    book = sheet.parent
    formats = book._date_formats, book._timedelta_formats
    return WorkSheetParser(xml, sheet._shared_strings, not formulas, book.epoch, *formats)


def excel_tables(archive: ZipFile, sheet: str) -> set[str]:
    """The members that describe the sheet's ranges "formatted as a table"."""
    folder, name = posixpath.split(sheet)
    relations = f"{folder}/_rels/{name}.rels"
    if relations not in archive.namelist():
        return set()
    targets = re.findall(r'Target="([^"]*tables/[^"]*)"', archive.read(relations).decode())
    members = {posixpath.normpath(posixpath.join(folder, target)).lstrip("/") for target in targets}
    return members & set(archive.namelist())


def attribute(name: str, attributes: str) -> str:
    match = re.search(rf"""\s{name}=["']([^"']*)""", attributes)
    return match[1] if match else ""


def _transitional(file: BinaryIO) -> BinaryIO:
    """A Strict Open XML workbook differs from the usual kind in its namespaces."""
    archive = ZipFile(file)
    if "_rels/.rels" not in archive.namelist() or b"purl.oclc" not in archive.read("_rels/.rels"):
        return file
    copy = BytesIO()
    with ZipFile(copy, "w") as renamed:
        for name in archive.namelist():
            content = archive.read(name)
            for strict, usual in _STRICT.items():
                content = content.replace(strict, usual)
            renamed.writestr(name, content)
    return copy
