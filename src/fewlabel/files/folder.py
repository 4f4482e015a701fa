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
        self.files = sorted(p.relative_to(source.path) for p in walk(source.path) if p.is_file())

    def chunks(self) -> Iterator[Chunk]:
        return in_chunks(self._row(number, file) for number, file in enumerate(self.files, 1))

    def _row(self, number: int, file: Path) -> Row:
        path = self.source.path / file
        if path.stat().st_size > MAX_DOCUMENT_BYTES:
            raise InputError(
                f"{path}: over the limit of {MAX_DOCUMENT_BYTES:,} bytes; shorten or remove it"
            )
        encoding = self.source.encoding or find_encoding(path)
        try:
            with open_text(path, encoding) as stream:
                text = stream.read()
        except UnicodeError:
            raise undecodable(str(path), encoding) from None
        label = file.parts[0] if len(file.parts) > 1 else ""
        return Row(number, [file.as_posix(), text, label], len(text))


def walk(folder: Path) -> Iterator[Path]:
    """A folder and all in it that is not hidden, through symbolic links."""
    seen: dict[Path, Path] = {}
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        if not path.exists():
            raise InputError(f"{path}: this link leads nowhere, or to itself; mend or remove it")
        if path.is_dir():
            if (first := seen.setdefault(path.resolve(), path)) != path:
                raise InputError(f"{path}: a link makes this the same folder as {first}; remove it")
            waiting += [entry for entry in path.iterdir() if not _is_hidden(entry.name)]
        yield path


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES
