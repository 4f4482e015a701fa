"""Bytes to text."""

import re
from math import inf
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from fewlabel.errors import InputError

# In order of trust. Left to rank them by how natural the text looks, charset-normalizer
# takes some valid UTF-8 for Windows-1252, and Windows-1252 for 1250.
_ENCODINGS = ["utf_16", "utf_8", "cp1252"]
_BLOCK_BYTES = 1 << 18


def find_encoding(path: Path, name: str) -> str:
    block = _telling_block(path)
    matches = from_bytes(block, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    best = min((match.encoding for match in matches), key=_ENCODINGS.index, default=None)
    if best is None or (best == "cp1252" and _is_another_script(block)):
        raise undecodable(name, "UTF-8, UTF-16 or Windows-1252")
    return best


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


def _telling_block(path: Path) -> bytes:
    """The first block that is not plain ASCII, as a large file's first accent may come late."""
    block = bytearray()
    with path.open("rb") as file:
        while block.isascii() and (following := file.read(_BLOCK_BYTES)):
            block[:] = following
        while not block[-1:].isascii() and (rest := file.read(2)):  # end on a whole character
            block += rest
    return bytes(block)


def _is_another_script(block: bytes) -> bool:
    """Almost any bytes are valid Windows-1252, but its languages have no long runs of accents."""
    runs = [run for run in re.findall(rb"[\x80-\xff]+", block) if len(set(run)) > 1 or len(run) < 3]
    return 2 * sum(len(run) for run in runs if len(run) > 3) > sum(map(len, runs))
