"""The table of what preprocessing kept and dropped."""

import json
from pathlib import Path

import polars as pl

from fewlabel.study.tables import write_table


def tabulate_corpora(counts: list[Path], table: Path) -> None:
    write_table(pl.DataFrame([json.loads(path.read_bytes()) for path in counts]), table)
