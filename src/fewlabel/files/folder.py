"""A folder a class, seen as a table."""

from collections.abc import Iterator
from pathlib import Path

from fewlabel.errors import InputError
from fewlabel.files.encoding import find_encoding, open_text, undecodable
from fewlabel.files.table import Chunk, Row, Source, Table, in_chunks
from fewlabel.limits import MAX_DOCUMENT_BYTES

_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}


class FolderTable(Table):
    """A row for each file. Its label is the subfolder that it is in; a loose file has none."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.header = ["file", "text", "label"]
        found = (path.relative_to(source.path) for path in source.path.rglob("*") if path.is_file())
        self.files = sorted(path for path in found if not any(map(_is_hidden, path.parts)))

    def chunks(self) -> Iterator[Chunk]:
        return in_chunks(self._row(number, file) for number, file in enumerate(self.files, 1))

    def _row(self, number: int, file: Path) -> Row:
        path = self.source.path / file
        if path.stat().st_size > MAX_DOCUMENT_BYTES:
            raise InputError(
                f"{path}: over the limit of {MAX_DOCUMENT_BYTES:,} bytes; shorten or remove it"
            )
        encoding = self.source.encoding or find_encoding(path, str(path))
        try:
            with open_text(path, encoding) as stream:
                text = stream.read()
        except UnicodeError:
            raise undecodable(str(path), encoding) from None
        label = file.parts[0] if len(file.parts) > 1 else ""
        return Row(number, [file.as_posix(), text, label], len(text))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES
