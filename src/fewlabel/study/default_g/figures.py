"""The few-shot evaluation's figures, from committed tables."""

from pathlib import Path

import numpy as np
import polars as pl
from matplotlib.axes import Axes

from fewlabel.study.default_g import methods
from fewlabel.study.default_g.ranking import rank_methods
from fewlabel.study.plotting import COLORS, MARKERS, study_figure
from fewlabel.study.tables import read_table


def draw_ranks(accuracy: Path, figure: Path) -> None:
    ranked = rank_methods(read_table(accuracy))
    with study_figure(figure, width=8.5, height=3.2 * max(len(ranked), 1)) as canvas:
        for place, (shots, result) in enumerate(ranked.items(), start=1):
            ax = canvas.add_subplot(len(ranked), 1, place)
            result.plot(ax)
            ax.set_title(f"{shots} examples a class", weight="bold")


def draw_time(accuracy: Path, timings: dict[str, str], figure: Path) -> None:
    """Accuracy on SetFit's tasks against time, on the timed corpora."""
    times = read_table(Path(*timings))
    points = (
        read_table(accuracy)
        .filter(kind="setfit")
        .join(times, left_on=["dataset", "method"], right_on=["corpus", "method"])
        .group_by("method")
        .agg(pl.mean("milliseconds"), accuracy=100 * pl.mean("mean"))
        .sort("accuracy", "method")
    )
    with study_figure(figure, height=3.8) as canvas:
        ax = canvas.subplots()
        ax.set_xscale("log")
        ax.set_xlabel("CPU milliseconds to fit 10 × 2 examples and label 150 short texts")
        ax.set_ylabel("accuracy (%)")
        ax.grid()
        ours = pl.col("method").str.starts_with(methods.OURS)
        for style, part in enumerate([points.filter(ours), points.filter(~ours)]):
            x, y = part["milliseconds"], part["accuracy"]
            ax.scatter(x, y, color=COLORS[style], marker=MARKERS[style], s=22, zorder=3)
        if len(points):
            _name_points(ax, points)


def _name_points(ax: Axes, points: pl.DataFrame) -> None:
    """Names stand in a column on the right, at their points' heights but never overlapping."""
    heights = points["accuracy"].to_numpy()
    steps = np.arange(len(points)) * max(np.ptp(heights), 1) / 24
    raised = np.maximum.accumulate(heights - steps) + steps
    lowered = np.minimum.accumulate((heights - steps)[::-1])[::-1] + steps
    for (name, x, y), height in zip(points.iter_rows(), (raised + lowered) / 2, strict=True):
        ax.annotate(
            name,
            (x, y),
            xytext=(1.02, height),
            textcoords=("axes fraction", "data"),
            va="center",
            color=COLORS[0 if name.startswith(methods.OURS) else 1],
            arrowprops={"arrowstyle": "-", "color": "0.75", "lw": 0.5, "relpos": (0, 0.5)},
        )
