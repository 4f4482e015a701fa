"""JSON records: an object on each line, or an array of objects."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, TextIO

from fewlabel.errors import InputError
from fewlabel.files.cells import Absent, json_text, values
from fewlabel.files.encoding import open_text, undecodable
from fewlabel.files.table import Chunk, Output, Row, Source, Table, in_chunks
from fewlabel.limits import MAX_JSON_ARRAY_BYTES, MAX_JSON_DEPTH

_DECODER = json.JSONDecoder(parse_float=Decimal, strict=False)  # a float would round long numbers
_FORMS = "give an array of objects, or one whole {...} on each line"

Record = tuple[int, dict[str, Any], int]  # its number, its members, and its size in characters


class JsonTable(Table):
    """Rows are numbered by their lines, or in an array by their places."""

    encoding: str

    def __init__(self, source: Source, encoding: str) -> None:
        super().__init__(source)
        self.encoding = encoding
        with self._open() as file:
            is_array = re.match(r"\s*\[", file.read(1000))
        self._array = self._read_array() if is_array else None
        keys: dict[str, Any] = {}
        for number, record, _ in self._records():
            if not isinstance(record, dict):
                raise InputError(f"{self.name}: row {number} is not an object; {_FORMS}")
            if _is_too_deep(record):
                raise self._too_deep(f"row {number}")
            keys.update(record)
        self.header = list(keys)
        if not self.header:
            raise InputError(f"{self.name}: the file is empty; {_FORMS}")

    def chunks(self) -> Iterator[Chunk]:
        return in_chunks(
            Row(number, [record.get(key, Absent.KEY) for key in self.header], size)
            for number, record, size in self._records()
        )

    def _records(self) -> Iterable[Record]:
        return self._read_lines() if self._array is None else self._array

    def _read_lines(self) -> Iterator[Record]:
        with self._open() as file:
            for number, line in enumerate(file, 1):
                if line.strip() and not line.startswith(("```", "//")):
                    yield number, self._parse(line.rstrip(), number), len(line)

    def _read_array(self) -> list[Record]:
        size = self.source.path.stat().st_size
        if size > MAX_JSON_ARRAY_BYTES:
            raise InputError(
                f"{self.name}: a JSON array is read whole, and this is over the limit of "
                f"{MAX_JSON_ARRAY_BYTES:,} bytes; save it as JSON Lines"
            )
        with self._open() as file:
            records = self._parse(file.read(), 1)
        return [(number, record, size // len(records)) for number, record in enumerate(records, 1)]

    def _parse(self, text: str, first_line: int) -> Any:
        try:
            return _DECODER.decode(text)
        except RecursionError:
            raise self._too_deep(f"the value at line {first_line}") from None
        except (ValueError, ArithmeticError) as error:
            line = first_line + getattr(error, "lineno", 1) - 1
            problem = getattr(error, "msg", "a number is too long")
            raise InputError(
                f"{self.name}: line {line} is not valid JSON ({problem}); {_FORMS}"
            ) from None

    def _too_deep(self, place: str) -> InputError:
        return InputError(
            f"{self.name}: {place} is nested past the limit of {MAX_JSON_DEPTH} levels; flatten it"
        )

    @contextmanager
    def _open(self) -> Iterator[TextIO]:
        try:
            with open_text(self.source.path, self.encoding) as file:
                yield file
        except UnicodeError:
            raise undecodable(self.name, self.encoding) from None


def _is_too_deep(record: dict[str, Any]) -> bool:
    level: list[Any] = [record]
    for _ in range(MAX_JSON_DEPTH):
        members = (outer.values() if isinstance(outer, dict) else outer for outer in level)
        level = [item for items in members for item in items if type(item) in (dict, list)]
        if not level:
            return False
    return True


def write_file(output: Output, path: Path) -> None:
    keys = output.header if isinstance(output.table, JsonTable) else output.unique_header()
    records = (
        json_text(dict(zip(keys, cells, strict=True)))
        for chunk in output.chunks
        for cells in zip(*map(values, chunk.columns), strict=True)
    )
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        if path.suffix.lower() == ".json":
            file.write("[\n" + next(records, ""))
            file.writelines(f",\n{record}" for record in records)
            file.write("\n]\n")
        else:
            file.writelines(f"{record}\n" for record in records)
