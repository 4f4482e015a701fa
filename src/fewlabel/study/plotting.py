"""The style that the study's figures share."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from cycler import cycler
from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatterMathtext, NullFormatter

from fewlabel.stats.figure_file import save_figure

TEXT_WIDTH = 6.5  # inches, across a one-column page

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")

_STYLE = {
    "font.size": 8,
    "axes.titlesize": 9,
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
    "image.cmap": "cividis",
    "text.parse_math": False,  # users name corpora; pass parse_math=True for a formula
}


def marks() -> Iterator[tuple[str, str]]:
    """A colour and a marker for any number of series. The first 64 pairs all differ."""
    for n in count():
        yield COLORS[n % len(COLORS)], MARKERS[(n + n // len(COLORS)) % len(MARKERS)]


@contextmanager
def study_figure(
    stem: Path, width: float = TEXT_WIDTH, height: float = 2.8, **options: Any
) -> Iterator[Figure]:
    """Yield an empty figure in the study's style, then save it as `stem`.pdf and `stem`.png."""
    with style.context(["default", _STYLE]):
        figure = Figure(figsize=(width, height), **{"layout": "constrained", **options})
        yield figure
        _plain_log_ticks(figure)
        save_pdf_and_png(figure, stem)


def save_pdf_and_png(figure: Figure, stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    for extension in ("pdf", "png"):
        save_figure(figure, f"{stem}.{extension}")


def _plain_log_ticks(figure: Figure) -> None:
    """A log axis writes its ticks as formulas, which this style would show as source."""
    for axis in (axis for ax in figure.axes for axis in (ax.xaxis, ax.yaxis)):
        if isinstance(axis.get_major_formatter(), LogFormatterMathtext):
            axis.set_major_formatter("{x:g}")
        if isinstance(axis.get_minor_formatter(), LogFormatterMathtext):
            axis.set_minor_formatter(NullFormatter())
