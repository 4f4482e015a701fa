"""What the report says of the opt-in measurements, where their tables exist."""

from pathlib import Path

import polars as pl

from fewlabel.study.default_g import methods
from fewlabel.study.default_g.report_cells import grid, points
from fewlabel.study.default_g.targets import MET, MISSED, UNMEASURED
from fewlabel.study.report.section import markdown_figure, markdown_table
from fewlabel.study.tables import read_table

_TRAPS, _ABLATIONS = "tables/opt_in/traps.csv", "tables/opt_in/ablations.csv"
_TIMINGS = "timings/fewshot.csv"
_MOST_LOSS = 0.01
_SPEED_UP = 300
_TRAP_TARGETS = {
    "lead": "No trap: ours over the better TF-IDF SVM",
    "gain": "No trap: gain from unlabelled text",
}


def target_rows(results: Path) -> list[list[str]]:
    """Rows for the table of targets: name, shots, goal, measured and outcome."""
    rows = []
    for column, name in _TRAP_TARGETS.items():
        found = ["", UNMEASURED]
        if (results / _TRAPS).exists():
            cells = read_table(results / _TRAPS)
            worst = cells.sort(column).select(column, f"{column}_low", f"{column}_high").row(0)
            short = int((cells[column] < -_MOST_LOSS).sum())
            measured = f"{short} of {len(cells)} cells fall short; the worst is {points(worst)}"
            found = [measured, MISSED if short else MET]
        rows.append([name, "any", f"≥ {-100 * _MOST_LOSS:+.0f} in every cell", *found])
    for method in (methods.OURS, methods.OURS_QUERIES):
        found = ["", UNMEASURED]
        if (results / _TIMINGS).exists():
            times = _mean_times(results)
            ratio = times[methods.SETFIT] / times[method]
            found = [f"{ratio:.0f}x", MET if ratio >= _SPEED_UP else MISSED]
        rows.append([f"Speed of {method} over SetFit", "2", f"≥ {_SPEED_UP}x", *found])
    return rows


def sections(results: Path) -> list[str]:
    makers = {_TIMINGS: _time, _ABLATIONS: _ablations, _TRAPS: _traps}
    return [p for name, make in makers.items() if (results / name).exists() for p in make(results)]


def _mean_times(results: Path) -> dict[str, float]:
    return dict(
        read_table(results / _TIMINGS).group_by("method").agg(pl.mean("milliseconds")).rows()
    )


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
        "A cell is the mean of a few tasks, so some fall short by chance: "
        f"[traps.csv]({_TRAPS}) has each one's interval. An empty cell is a case that the corpus "
        "cannot fill.",
    ]
    for column, name in _TRAP_TARGETS.items():
        short = cells.filter(pl.col(column) < -_MOST_LOSS)
        surely = short.filter(pl.col(f"{column}_high") < -_MOST_LOSS)
        parts += [
            f"**{name}**, in points. {len(short)} of {len(cells)} cells are below "
            f"{-100 * _MOST_LOSS:+.0f}, and for {len(surely)} of them so is the whole interval.",
            grid(cells, "case", "shots", value=column),
        ]
    return parts
