"""A bar chart of counts, with a panel for each group."""

from os import PathLike
from textwrap import fill
from typing import Any

import numpy as np
import polars as pl
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from fewlabel.stats.figure_file import save_figure

_PANELS_ACROSS, _BAR_INCHES, _NAME_WIDTH = 4, 0.34, 36
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # neither $ nor TeX may act on a user's label
    "text.usetex": False,
    "svg.fonttype": "none",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def save_chart(counts: pl.DataFrame, by: str | None, path: str | PathLike[str]) -> None:
    """`counts` is a table from `in_whole_rows`. Each group's last line is for no class."""
    groups = counts.partition_by("group")
    totals = np.sum([group["count"].to_numpy() for group in groups], axis=0)
    order = [*np.argsort(-totals[:-1], kind="stable").tolist(), len(totals) - 1]
    down = -(-len(groups) // _PANELS_ACROSS)
    across = -(-len(groups) // down)
    size = (4.5 + 2.4 * across, down * (0.9 + _BAR_INCHES * len(order)))
    with rc_context(_STYLE):
        figure = Figure(figsize=size, layout="constrained")
        panels = figure.subplots(down, across, sharey=True, squeeze=False).ravel()
        for panel, group in zip(panels, groups, strict=False):
            _draw_bars(panel, group[order], counts["high"].to_numpy().max())
            if by is not None:
                panel.set_title(_wrapped(f"{by}: {group['group'][0]}"), loc="left", fontsize=10)
        for panel in panels[len(groups) :]:
            panel.remove()
        figure.supxlabel("Rows, with 95% intervals", fontsize=9)
        save_figure(figure, path)


def _draw_bars(panel: Axes, counts: pl.DataFrame, highest: int) -> None:
    count, low, high = counts.select("count", "low", "high").to_numpy().T
    places, colours = np.arange(len(counts)), ["#4f9bcf"] * (len(counts) - 1) + ["0.75"]
    errors = np.maximum([count - low, high - count], 0)
    panel.barh(places, count, 0.7, color=colours, xerr=errors, error_kw={"lw": 1, "capsize": 2})
    for place, share in enumerate(counts["share"]):
        text = f"  {count[place]:,} ({share:.0%})"
        panel.text(high[place], place, text, va="center", fontsize=8, color="0.25")
    panel.set_yticks(places, list(map(_wrapped, counts["label"])))
    panel.set(xlim=(0, 1.35 * max(highest, 1)), ylim=(len(counts) - 0.4, -0.6))
    panel.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
    panel.xaxis.set_major_formatter("{x:,.0f}")
    panel.tick_params(axis="y", length=0)


def _wrapped(name: str) -> str:
    visible = "".join(sign if sign.isprintable() else " " for sign in name)  # SVG has no others
    return fill(visible, _NAME_WIDTH, max_lines=2, placeholder="...")
