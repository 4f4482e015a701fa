"""JSON Lines."""

import json
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from fewlabel.errors import InputError
from fewlabel.files.cells import Absent, json_text, values
from fewlabel.files.encoding import open_text, undecodable
from fewlabel.files.table import Chunk, Output, Row, Source, Table, in_chunks

_DECODER = json.JSONDecoder(parse_float=Decimal, strict=False)  # a float would round long numbers


class JsonLinesTable(Table):
    encoding: str

    def __init__(self, source: Source, encoding: str) -> None:
        super().__init__(source)
        self.encoding = encoding
        self.header = list({key: None for _, record, _ in self._records() for key in record})
        if not self.header:
            raise InputError(f"{self.name}: the file is empty; it needs a JSON object a line")

    def chunks(self) -> Iterator[Chunk]:
        return in_chunks(
            Row(number, [record.get(key, Absent.KEY) for key in self.header], size)
            for number, record, size in self._records()
        )

    def _records(self) -> Iterator[tuple[int, dict[str, Any], int]]:
        try:
            with open_text(self.source.path, self.encoding) as file:
                for number, line in enumerate(file, 1):
                    if line.strip() and not line.startswith(("```", "//")):
                        yield number, self._parse(number, line), len(line)
        except UnicodeError:
            raise undecodable(self.name, self.encoding) from None

    def _parse(self, number: int, line: str) -> dict[str, Any]:
        try:
            record = _DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            problem = f"is not valid JSON ({getattr(error, 'msg', 'too long or too deep')})"
        else:
            if isinstance(record, dict):
                return record
            problem = "is not an object"
        if line.lstrip().startswith("["):
            problem = "begins a JSON array"
        raise InputError(
            f"{self.name}: line {number} {problem}; JSON Lines has one whole {{...}} on each line"
        )


def write_file(output: Output, path: Path) -> None:
    keys = output.header if isinstance(output.table, JsonLinesTable) else output.unique_header()
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        for chunk in output.chunks:
            for cells in zip(*map(values, chunk.columns), strict=True):
                file.write(json_text(dict(zip(keys, cells, strict=True))) + "\n")
