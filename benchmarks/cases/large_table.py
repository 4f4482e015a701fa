"""`fewlabel label` on a very long table, against itself on a tenth of it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.documents import LONG, shuffled, take_examples
from benchmarks.harness import FEWLABEL, PYTHON, Bench, Result

_TEXT_LENGTH = 475  # characters, for about 500 bytes a row


def run(bench: Bench) -> Iterator[Result]:
    rows = bench.size(100_000, least=100)
    examples, rest = take_examples(shuffled(bench, *LONG), LONG[0], 10, 2)
    small, large, output = (bench.scratch / f"{name}.csv" for name in ("small", "large", "output"))
    write_table(small, examples, rest, rows, 1)
    write_table(large, examples, rest, rows, 10)

    def work(table: Path, n_rows: int) -> str:
        return f"Command: label {n_rows:,} distinct rows ({table.stat().st_size / 1e6:.0f} MB)"

    tenth = bench.command(FEWLABEL, "label", small, "-o", output)
    script = bench.command(PYTHON, "-m", "benchmarks.scripts.label", small, output)
    yield Result(work(small, rows), tenth, "a scikit-learn script", script)
    whole = bench.command(FEWLABEL, "label", large, "-o", output)
    yield Result(work(large, 10 * rows), whole, f"itself on {rows:,}", tenth)


def write_table(
    path: Path, examples: pl.DataFrame, rest: pl.DataFrame, rows: int, parts: int
) -> None:
    """Each text is a number and a random stretch of a document, so new words keep coming."""
    texts = rest["text"].filter(rest["text"].str.len_chars() > _TEXT_LENGTH)
    room, rng = texts.str.len_chars().to_numpy() - _TEXT_LENGTH, np.random.default_rng(0)
    with path.open("wb") as file:
        examples.select("text", "label").write_csv(file)
        for part in range(parts):
            numbers = pl.int_range(max(part * rows, len(examples)), (part + 1) * rows, eager=True)
            chosen = rng.integers(len(texts), size=len(numbers))
            starts = pl.Series(rng.integers(room[chosen]))
            stretches = texts.gather(chosen).str.slice(starts, _TEXT_LENGTH)
            table = pl.DataFrame({"text": "Ticket " + numbers.cast(str) + ": " + stretches})
            table.with_columns(label=None).write_csv(file, include_header=False)
