"""Messages and progress, on standard error."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from unicodedata import category, east_asian_width


def printable(text: str) -> str:
    """One line, in which a cell's control characters cannot steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]", " ", text)


def note(line: str = "") -> None:
    print(printable(line), file=sys.stderr)


def excerpt(text: str, length: int = 70) -> str:
    words = " ".join(text[: 20 * length].split())
    return words if len(words) <= length else words[: length - 3] + "..."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")


def aligned(rows: Sequence[Sequence[object]], align: str) -> list[str]:
    """The lines of an indented table. `align` has l or r for each column."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (
            c + gap if a == "l" else gap + c for c, gap, a in zip(row, gaps, align, strict=True)
        )
        lines.append("  " + "  ".join(padded).rstrip())
    return lines


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(sign) in "WF") for sign in text if category(sign) != "Mn")


@contextmanager
def status(doing: str) -> Iterator[None]:
    """Say on a terminal what is going on, for as long as it does."""
    shown = f"{doing}..." if sys.stderr.isatty() else ""
    print(shown, end=shown and "\r", file=sys.stderr, flush=True)
    try:
        yield
    finally:
        print(" " * len(shown), end=shown and "\r", file=sys.stderr, flush=True)


def progress[T](
    items: Iterable[T],
    doing: str,
    total: int | None = None,
    unit: str = "rows",
    size: Callable[[T], int] = lambda item: 1,
) -> Iterator[T]:
    """The items, with a bar on a terminal once they have taken a second."""
    if not sys.stderr.isatty():
        yield from items
        return
    from tqdm import tqdm

    with tqdm(desc=doing, total=total, unit=f" {unit}", delay=1, leave=False) as bar:
        for item in items:
            yield item
            bar.update(size(item))
