"""Choosing among the points of a grid by their holdout scores."""

import json
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

Grid = Mapping[str, Sequence[Any]]
Settings = dict[str, Any]


def candidates(grids: Grid | Sequence[Grid]) -> list[tuple[Settings, Grid]]:
    """Every point of a grid, or of several, with the grid that it is from."""
    return [
        (dict(zip(grid, values, strict=True)), grid)
        for grid in ([grids] if isinstance(grids, Mapping) else grids)
        for values in product(*grid.values())
    ]


def choose(offered: Sequence[tuple[Settings, Grid]], scores: Sequence[float]) -> tuple[int, dict]:
    """The place of the best candidate, the first of any that tie, and a record of the choice.

    `edge` names the settings at an end of their range that beat every value inside it.
    """
    rounded = np.round(scores, 9)
    best = int(rounded.argmax())
    settings, grid = offered[best]
    tied = [other for (other, _), s in zip(offered, rounded, strict=True) if s == rounded[best]]
    edge = [
        name
        for name, values in grid.items()
        if len(values) > 2
        and not isinstance(values[0], str)
        and all(other.get(name) in (min(values), max(values)) for other in tied)
    ]
    return best, {
        "settings": json.dumps(settings),
        "edge": ", ".join(edge),
        "holdout_accuracy": float(scores[best]),
    }
