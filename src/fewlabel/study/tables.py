"""The study's committed tables: CSV with three decimals, and the same in LaTeX."""

import csv
from pathlib import Path

import polars as pl
import polars.selectors as cs

from fewlabel.atomic import atomic_path
from fewlabel.stats.latex import latex_tabular

DECIMALS = 3


def write_table(table: pl.DataFrame, stem: Path, latex: pl.DataFrame | None = None) -> None:
    """Write `stem`.csv and `stem`.tex. `latex` is another layout for print, such as a wide one."""
    write_csv(table, Path(f"{stem}.csv"))
    shown = _rounded(table if latex is None else latex)
    align = "".join("r" if dtype.is_numeric() else "l" for dtype in shown.dtypes)
    rows = ([_cell(value) for value in row] for row in shown.iter_rows())
    with atomic_path(f"{stem}.tex") as draft:
        header = [name.replace("_", " ") for name in shown.columns]
        draft.write_text(latex_tabular(header, rows, align), encoding="utf-8")


def write_csv(table: pl.DataFrame, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_path(path) as draft:
        _rounded(table).write_csv(draft, float_precision=DECIMALS)


def read_table(path: Path) -> pl.DataFrame:
    """A table as written. A corpus's name stays text even where it looks like a number."""
    with path.open(encoding="utf-8", newline="") as lines:
        names = {"corpus", "group", "method"}.intersection(next(csv.reader(lines)))
    overrides = dict.fromkeys(names, pl.String)
    return pl.read_csv(path, infer_schema_length=None, schema_overrides=overrides, glob=False)


def _rounded(table: pl.DataFrame) -> pl.DataFrame:
    rounded = cs.float().round(DECIMALS)
    return table.with_columns(pl.when(rounded == 0).then(0.0).otherwise(rounded).name.keep())


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.{DECIMALS}f}".replace("-", "−")
    return "" if value is None else str(value)
