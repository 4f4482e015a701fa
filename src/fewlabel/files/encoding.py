"""Bytes to text."""

from itertools import islice
from pathlib import Path
from typing import TextIO

import chardet

from fewlabel.errors import InputError

# Unicode, and what Windows and Unix programs save in each region.
_ENCODINGS = [
    *["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"],
    *["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "koi8-r"],
    *["cp932", "euc-jp", "gb18030", "big5", "cp949"],
]
_START_BYTES, _SAMPLE_LINES = 256, 200
_LEAST_CONFIDENCE = 0.07  # a sign or two, such as £, fits many code pages; 1252 is the commonest


def find_encoding(path: Path) -> str:
    found = chardet.detect(_sample(path), include_encodings=_ENCODINGS, compat_names=False)
    return (found["encoding"] or "utf-8") if found["confidence"] >= _LEAST_CONFIDENCE else "cp1252"


def open_text(path: Path, encoding: str) -> TextIO:
    """The file after its byte-order mark, with line ends as they are."""
    file = path.open(encoding=encoding, newline="")
    if file.read(1) != "\ufeff":
        file.seek(0)
    return file


def undecodable(name: str, encoding: str) -> InputError:
    return InputError(
        f"{name}: this is not {encoding} text; save it as UTF-8, or name its encoding, "
        "as in --encoding cp1251"
    )


def _sample(path: Path) -> bytes:
    """The file's start and the lines that are not plain ASCII, as the first accent may be late."""
    with path.open("rb") as file:
        start = file.read(_START_BYTES) + file.readline()
        telling = (line for line in file if not line.isascii())
        return start + b"".join(islice(telling, _SAMPLE_LINES))
