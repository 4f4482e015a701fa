"""Save a figure so that the same drawing gives the same bytes."""

from __future__ import annotations  # or inspect.signature would look for the lazy imports

from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from fewlabel.atomic import atomic_path
from fewlabel.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_WITHOUT_STAMPS: dict[str, dict[str, None]] = {
    ".pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    ".png": {"Software": None},
    ".svg": {"Date": None, "Creator": None},
}


def require_matplotlib() -> None:
    if not find_spec("matplotlib"):
        raise InputError("drawing needs Matplotlib: install the extra fewlabel[charts]")


def check_figure_name(path: str | PathLike[str]) -> None:
    require_matplotlib()
    if Path(path).suffix.lower() not in _WITHOUT_STAMPS:
        raise InputError(f"{path}: a figure's name must end in .pdf, .png or .svg")


def save_figure(figure: Figure, path: str | PathLike[str]) -> None:
    """Write PDF, PNG or SVG, as the extension says."""
    from matplotlib import rc_context

    check_figure_name(path)
    metadata = _WITHOUT_STAMPS[Path(path).suffix.lower()]
    # Type 42 embeds TrueType fonts; many publishers refuse Matplotlib's default, Type 3.
    with rc_context({"pdf.fonttype": 42, "svg.hashsalt": "fewlabel"}), atomic_path(path) as draft:
        figure.savefig(draft, dpi=200, bbox_inches="tight", pad_inches=0.05, metadata=metadata)
