"""Numbers as people type them in a table of results."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

_NUMBER = re.compile(
    r"(?P<number>[-+]?(?:\d[\d.,]*(?:[ ']\d{3}[\d.,]*)*|[.,]\d+)(?:[eE][-+]?\d+)?)"
    r"\s*(?P<unit>%|[^\W\d]{1,8}|)\s*"
    r"(?:(?:±|\+/?-).*|[(\[].*[)\]])?"  # a spread, as in 0.85 ± 0.02
)
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 and 1.234


class Written(NamedTuple):
    digits: str
    unit: str


def split_number(cell: str) -> Written | None:
    """None where the cell holds no number."""
    plain = unicodedata.normalize("NFKC", cell).replace("−", "-").strip("*† \t\r\n")
    match = _NUMBER.fullmatch(plain) if len(plain) < 100 else None
    return match and Written(re.sub("[ ']", "", match["number"]), match["unit"])


def decimal_marks(numbers: Iterable[Written]) -> set[str]:
    """The marks that these numbers can only have as their decimal mark."""
    marks = set()
    for digits, _ in numbers:
        found = re.findall("[.,]", digits)
        if found and found.count(found[-1]) > 1:
            marks.add("," if found[-1] == "." else ".")
        elif found and not _EITHER_WAY.fullmatch(digits):
            marks.add(found[-1])
    return marks


def to_float(digits: str, decimal_mark: str) -> float | None:
    """None where the other mark does not group thousands."""
    group = "," if decimal_mark == "." else "."
    whole, _, fraction = digits.partition(decimal_mark)
    if group in digits and not re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}([{group}]\d{{3}})+", whole):
        return None
    try:
        return float(whole.replace(group, "") + (f".{fraction}" if fraction else ""))
    except ValueError:
        return None
