"""What the report says of the opt-in measurements, where their tables exist."""

from pathlib import Path

import polars as pl

from fewlabel.study.default_g.report_cells import grid, points
from fewlabel.study.report.section import markdown_figure, markdown_table
from fewlabel.study.tables import read_table

_TRAPS, _ABLATIONS = "tables/opt_in/traps.csv", "tables/opt_in/ablations.csv"
_TIMINGS = "timings/fewshot.csv"
_TRAP_COLUMNS = {"lead": "Ours over the better TF-IDF SVM", "gain": "Gain from unlabelled text"}


def sections(results: Path) -> list[str]:
    makers = {_TIMINGS: _time, _ABLATIONS: _ablations, _TRAPS: _traps}
    return [p for name, make in makers.items() if (results / name).exists() for p in make(results)]


def _time(results: Path) -> list[str]:
    caption = (
        "Accuracy on SetFit's tasks against time on one core, over the timed corpora of short "
        "texts. Loading a model is not counted. The times are in "
        f"[{_TIMINGS}]({_TIMINGS})."
    )
    return ["### Accuracy against time", markdown_figure("fewshot_time", caption)]


def _ablations(results: Path) -> list[str]:
    table = read_table(results / _ABLATIONS).sort("suite", "method", "shots", maintain_order=True)
    parts = ["### Ablations", "The change in accuracy when g is trained again without one part."]
    for (suite,), part in table.group_by("suite", maintain_order=True):
        cells = [points(row) for row in part.select("difference", "low", "high").rows()]
        wide = part.with_columns(
            cell=pl.Series(cells), column=pl.format("{}, {} a class", "method", "shots")
        ).pivot("column", index="without", values="cell")
        parts.append(markdown_table([f"{suite}, without", *wide.columns[1:]], wide.rows()))
    return parts


def _traps(results: Path) -> list[str]:
    cells = read_table(results / _TRAPS).with_columns(dataset="corpus")
    parts = [
        "### No-trap grid",
        "A cell is the mean of a few tasks, and "
        f"[traps.csv]({_TRAPS}) has each one's interval. An empty cell is a case that the corpus "
        "cannot fill.",
    ]
    for column, name in _TRAP_COLUMNS.items():
        parts += [f"**{name}**, in points", grid(cells, "case", "shots", value=column)]
    return parts
