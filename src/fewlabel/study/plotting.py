"""The style that the study's figures share."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from math import ceil
from pathlib import Path

import numpy as np
import polars as pl
from cycler import cycler
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatterMathtext, NullFormatter

from fewlabel.stats.comparison import Comparison
from fewlabel.stats.figure_file import save_figure

COLUMN, TWO_COLUMNS = 3.4, 7.0  # a journal's widths, in inches

# Okabe and Ito's palette, which colour-blind readers can tell apart, with grey and wine.
COLORS = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"),
    *("#999999", "#882255"),
)
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")

_STYLE = {
    "font.size": 8,
    "axes.titlesize": 8,
    "figure.labelsize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=COLORS),
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "grid.color": "0.9",
    "grid.linewidth": 0.6,
    "lines.linewidth": 1.3,
    "lines.markersize": 4,
    "legend.frameon": False,
    "legend.columnspacing": 1.0,
    "legend.handletextpad": 0.4,
    "image.cmap": "cividis",
    "text.parse_math": False,  # users name corpora; pass parse_math=True for a formula
}


def marks() -> Iterator[tuple[str, str]]:
    """A colour and a marker for any number of series. The first 72 pairs all differ."""
    return zip(cycle(COLORS), cycle(MARKERS))


@contextmanager
def study_figure(stem: Path, width: float = COLUMN, height: float = 2.8) -> Iterator[Figure]:
    """Yield an empty figure in the study's style, then save it as `stem`.pdf and `stem`.png."""
    with style.context(["default", _STYLE]):
        figure = Figure(figsize=(width, height), layout="constrained")
        yield figure
        _plain_log_ticks(figure)
        stem.parent.mkdir(parents=True, exist_ok=True)
        for extension in ("pdf", "png"):
            save_figure(figure, f"{stem}.{extension}")


def panels(figure: Figure, number: int, columns: int, shared: bool = False) -> list[Axes]:
    rows = max(ceil(number / columns), 1)
    axes = list(figure.subplots(rows, columns, squeeze=False, sharex=shared, sharey=shared).flat)
    for place in range(number, len(axes)):
        axes[place - columns * (rows > 1)].tick_params(labelbottom=True)
        axes[place].remove()
    return axes[:number]


def legend_above(figure: Figure, columns: int, title: str | None = None) -> None:
    """One entry for each label, whichever panels have it."""
    entries = (zip(*ax.get_legend_handles_labels(), strict=True) for ax in figure.axes)
    handles = {label: handle for panel in entries for handle, label in panel}
    figure.legend(handles.values(), handles, loc="outside upper center", ncols=columns, title=title)


def forest(ax: Axes, table: pl.DataFrame, row: str, series: str, value: str) -> None:
    """Each `value`, times 100, with its interval from `low` to `high`."""
    rows, parts = table[row].unique(maintain_order=True).to_list(), table.partition_by(series)
    for place, (part, (color, marker)) in enumerate(zip(parts, marks(), strict=False)):
        middle, low, high = 100 * part.select(value, "low", "high").cast(pl.Float64).to_numpy().T
        shift = 0.7 * ((place + 0.5) / len(parts) - 0.5)
        heights = np.array([rows.index(name) for name in part[row]]) + shift
        ax.hlines(heights, low, high, color=color, lw=1)
        ax.plot(middle, heights, marker, color=color, ms=3.5, label=part[series][0])
    for shaded in range(0, len(rows), 2):
        ax.axhspan(shaded - 0.5, shaded + 0.5, color="0.95", lw=0, zorder=0)
    ax.axvline(0, color="0.3", lw=0.7, zorder=1)
    ax.set_yticks(range(len(rows)), rows)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)


def draw_rankings(rankings: dict[str, Comparison], stem: Path) -> None:
    """A critical-difference diagram for each title."""
    heights = [1.4 + 0.12 * len(result.ranking) for result in rankings.values()]
    with study_figure(stem, TWO_COLUMNS, sum(heights) or 1) as figure:
        for ax, (title, result) in zip(
            panels(figure, len(rankings), 1), rankings.items(), strict=True
        ):
            result.plot(ax)
            ax.set_title(title, weight="bold")


def _plain_log_ticks(figure: Figure) -> None:
    """A log axis writes its ticks as formulas, which this style would show as source."""
    for axis in (axis for ax in figure.axes for axis in (ax.xaxis, ax.yaxis)):
        if isinstance(axis.get_major_formatter(), LogFormatterMathtext):
            axis.set_major_formatter("{x:,.10g}")
        if isinstance(axis.get_minor_formatter(), LogFormatterMathtext):
            axis.set_minor_formatter(NullFormatter())
