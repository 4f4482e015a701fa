"""The critical-difference diagram of Demšar (JMLR 2006)."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

_ROW_INCHES = 0.2
_BAR_STEP = 0.45  # in rows, as are all heights here
_LINE: dict[str, Any] = {"color": "0.2", "linewidth": 0.8, "clip_on": False}
# Neither $ nor TeX may act on a method's name.
_TEXT: dict[str, Any] = {"fontsize": 9, "parse_math": False, "usetex": False}


def draw_diagram(
    ranks: pd.Series, groups: list[list[Any]], ruler: float | None, note: str, ax: Axes | None
) -> Figure:
    """Methods on an axis of mean rank, best first. A bar joins those not shown to differ."""
    n_methods = len(ranks)
    bars = [group for group in groups if len(group) > 1]
    first_name = 1 + _BAR_STEP * len(bars)
    on_left = (n_methods + 1) // 2
    top, bottom = -3.0, first_name + on_left + 1
    if ax is None:
        ax = Figure(figsize=(6.5, _ROW_INCHES * (bottom - top))).add_axes((0.25, 0, 0.5, 1))
    margin = 0.04 * (n_methods - 1)
    ax.set(xlim=(1 - margin, n_methods + margin), ylim=(bottom, top))
    ax.set_axis_off()

    _draw_axis(ax, n_methods)
    for place, (method, rank) in enumerate(ranks.items()):
        left = place < on_left
        row = first_name + (place if left else n_methods - 1 - place)
        edge = 1 - margin if left else n_methods + margin
        ax.plot([rank, rank, edge], [0, row, row], **_LINE)
        name = " ".join(str(method).split())
        label = f"{name} ({rank:.2f}) " if left else f" ({rank:.2f}) {name}"
        ax.text(edge, row, label, ha="right" if left else "left", va="center", **_TEXT)
    for number, group in enumerate(bars, 1):
        ends = [ranks.loc[group[0]] - margin / 4, ranks.loc[group[-1]] + margin / 4]
        ax.plot(ends, [number * _BAR_STEP] * 2, color="#0072B2", linewidth=3, gid="group")

    if ruler is not None:
        ax.plot([1, 1 + ruler], [-1.7] * 2, marker="|", **_LINE)
        ax.text(1, -2.0, f"critical difference {ruler:.2f}", va="bottom", **_TEXT)
    middle = (1 + n_methods) / 2
    ax.text(middle, bottom - 0.2, note, ha="center", va="bottom", color="0.35", fontsize=8)
    return ax.figure.figure  # the whole figure, also from a subfigure


def _draw_axis(ax: Axes, n_methods: int) -> None:
    ax.plot([1, n_methods], [0, 0], **_LINE)
    steps = MaxNLocator(12, integer=True, steps=[1, 2, 5, 10]).tick_values(1, n_methods)
    for tick in sorted({1, *(int(step) for step in steps if 1 <= step <= n_methods)}):
        ax.plot([tick, tick], [0, -0.25], **_LINE)
        ax.text(tick, -0.35, str(tick), ha="center", va="bottom", **_TEXT)
