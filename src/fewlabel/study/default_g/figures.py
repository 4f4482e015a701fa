"""The few-shot evaluation's figures, from committed tables."""

from math import ceil
from pathlib import Path

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fewlabel.study import plotting
from fewlabel.study.default_g.grid_tables import POOLED
from fewlabel.study.default_g.methods import OURS
from fewlabel.study.default_g.ranking import main_suite, rank_methods
from fewlabel.study.harness.tabulate import mean_name
from fewlabel.study.plotting import COLORS, legend_above, marks, panels, study_figure
from fewlabel.study.tables import read_table

_KINDS = {"test": "every text fits", "strays": "with strays", "rare": "a rare class"}
_FEWEST_ROWS = 20  # a smaller bin shows little but chance


def draw_ranks(accuracy: Path, figure: Path) -> None:
    ranked = rank_methods(read_table(accuracy))
    plotting.draw_rankings({f"{n} examples a class": r for n, r in ranked.items()}, figure)


def draw_time(accuracy: Path, timings: dict[str, str], figure: Path) -> None:
    """A row for each method, on the tasks that the slowest of them ran."""
    times = read_table(Path(*timings)).rename({"corpus": "dataset"})
    timed = read_table(accuracy).join(times, on=["dataset", "method"])
    kind = next((kind for kind in ("setfit", "encoder") if kind in timed["kind"]), "test")
    rows = (
        timed.filter(kind=kind)
        .filter(pl.col("shots") == pl.min("shots"))
        .group_by("method")
        .agg(accuracy=100 * pl.mean("mean"), milliseconds=pl.mean("milliseconds"))
        .sort("accuracy", "method")
    )
    colors = [COLORS[0] if name.startswith(OURS) else "0.55" for name in rows["method"]]
    with study_figure(figure, height=0.6 + 0.17 * len(rows)) as canvas:
        left, right = canvas.subplots(1, 2, sharey=True)
        bars = left.barh(range(len(rows)), rows["accuracy"], color=colors)
        left.bar_label(bars, fmt="%.1f", padding=-19, color="white", weight="bold", size=7)
        left.set_yticks(range(len(rows)), rows["method"])
        left.set(xlabel="accuracy (%)", xticks=[], ylim=(-0.6, len(rows) - 0.4))
        bars = right.barh(range(len(rows)), rows["milliseconds"], color=colors, log=True)
        right.bar_label(bars, fmt="{:,.0f}", padding=2, size=7)
        right.set(xlabel="CPU ms (log)", xticks=[], xmargin=0.3)
        right.minorticks_off()
        for ax in left, right:
            ax.tick_params(axis="y", length=0)


def draw_names(means: Path, figure: Path) -> None:
    table = read_table(means)
    shown = table.filter(dataset=mean_name(main_suite(table)))
    shown = shown.remove(pl.col("method").str.contains("meaningless|shuffled|TF-IDF"))
    # With no examples, the nearest name is all that the static vectors can do.
    peer = pl.col("method").str.replace(r"(static vectors) .*", "$1 + names")
    sizes = sorted(set(shown["shots"]))
    with study_figure(figure) as canvas:
        ax = canvas.subplots()
        lines = shown.with_columns(peer).sort("shots", maintain_order=True).partition_by("method")
        for line, (color, marker) in zip(lines, marks(), strict=False):
            name, places = line["method"][0], [sizes.index(n) for n in line["shots"]]
            dashes = "-" if "names" in name else "--"
            ax.plot(places, 100 * line["mean"], dashes, color=color, marker=marker, label=name)
        ax.set_xticks(range(len(sizes)), map(str, sizes))
        ax.set(xlabel="examples a class", ylabel="accuracy (%)")
        ax.grid(axis="y")
        legend_above(canvas, 2)


def draw_reliability(cells: Path, bins: Path, reliability: Path, grid: Path) -> None:
    """The cases pooled by their kind, and each by itself."""
    kinds = read_table(cells).filter(dataset=POOLED).select("case", "method", "kind")
    points = read_table(bins).join(kinds, on=["case", "method"], maintain_order="left")
    weighted = (pl.col("confidence", "right") * pl.col("rows")).sum() / pl.sum("rows")
    pooled = points.group_by("method", pl.col("kind").replace(_KINDS), "bin", maintain_order=True)
    with study_figure(reliability, height=2.25) as figure:
        _diagrams(figure, pooled.agg(weighted, pl.sum("rows")), "method", "kind", columns=2)
    height = 0.6 + 1.45 * ceil(points["case"].n_unique() / 5)
    with study_figure(grid, plotting.TWO_COLUMNS, height) as figure:
        _diagrams(figure, points, "case", "method", columns=5)


def _diagrams(figure: Figure, points: pl.DataFrame, panel: str, line: str, columns: int) -> None:
    parts, lines = points.partition_by(panel), points[line].unique(maintain_order=True)
    for ax, part in zip(panels(figure, len(parts), columns, shared=True), parts, strict=True):
        _diagonal(ax, part[panel][0])
        filled = part.filter(pl.col("rows") >= _FEWEST_ROWS).sort("bin")
        for name, (color, marker) in zip(lines, marks(), strict=False):
            curve = filled.filter(pl.col(line) == name).select("confidence", "right")
            ax.plot(*100 * curve.to_numpy().T, color=color, marker=marker, ms=2.5, lw=1, label=name)
    figure.supxlabel("stated confidence (%)")
    figure.supylabel("answers right (%)")
    legend_above(figure, 3)


def _diagonal(ax: Axes, title: str) -> None:
    ax.plot([0, 100], [0, 100], color="0.6", lw=0.7)
    ax.set(title=title, xlim=(0, 103), ylim=(0, 103), xticks=[0, 50, 100], yticks=[0, 50, 100])
