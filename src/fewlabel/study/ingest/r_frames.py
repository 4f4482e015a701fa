"""The data frame in an `.rda` file of R's mldr package, read as a sparse matrix."""

import io
import lzma
from typing import Any

import numpy as np
from rdata.parser import RObject
from rdata.parser._xdr import ParserXDR
from scipy.sparse import csc_array, csr_array

_HEADER = b"RDX2\nX\n"


class _SparseParser(ParserXDR):
    """Keeps only the non-zero cells as it decompresses: the dense frames take gigabytes."""

    def __init__(self, stream: lzma.LZMAFile) -> None:
        super().__init__(memoryview(b""), expand_altrep=False, altrep_constructor_dict={})
        self.file: Any = stream
        self.file.read(len(_HEADER))

    def parse_double_array(self) -> Any:
        cells = np.frombuffer(self.file.read(8 * self.parse_int()), ">f8")
        rows = np.flatnonzero(cells.view(np.uint64) != 0)
        return len(cells), rows, cells[rows]


def read_frame(compressed: bytes) -> tuple[csr_array, np.ndarray]:
    """The cells of the object's `dataset`, which are all numbers, and its columns' names."""
    with lzma.LZMAFile(io.BytesIO(compressed)) as stream:
        saved, _ = _SparseParser(stream).parse_all().object.value
    columns = _by_name(_by_name(saved)["dataset"])
    heights, rows, cells = zip(*(column.value for column in columns.values()), strict=True)
    starts = np.cumsum([0, *map(len, rows)])
    shape = (heights[0], len(columns))
    frame = csc_array((np.concatenate(cells), np.concatenate(rows), starts), shape, dtype=float)
    return frame.tocsr(), np.array(list(columns))


def _by_name(r_list: RObject) -> dict[str, RObject]:
    attribute: Any = r_list.attributes  # a linked list of (value, next), each tagged with a symbol
    while (attribute.tag.referenced_object or attribute.tag).value.value != b"names":
        attribute = attribute.value[1]
    names = (name.value.decode() for name in attribute.value[0].value)
    return dict(zip(names, r_list.value, strict=True))
