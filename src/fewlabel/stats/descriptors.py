"""Columns of a score table that describe the data sets, as their size does, and are no method."""

import re
from typing import Any

import pandas as pd

_COUNT = re.compile(
    r"(#|(n|no|nr|num|number)[\W_]).*|(.*[\W_])?(size|samples|instances|examples|observations"
    r"|rows|documents|docs|features|attributes|dimensions?|classes|labels|year|params|parameters)"
)
_OTHER = re.compile(
    r"n|id|dims?|train|test|ir|imbalance.*|(.*[\W_])?(ratio|length|time|runtime|seconds|memory)"
)


def descriptors(table: pd.DataFrame) -> list[Any]:
    """The columns that both their name and their numbers set apart from the scores."""
    whole, apart = _whole(table), out_of_scale(table)
    found = []
    for name in table:
        plain = re.sub(r"\s*[(\[].*|_m?s$", "", str(name).strip().casefold())
        counts = whole[name] and not whole.all() and table[name].max() > 1
        if (_COUNT.fullmatch(plain) and (counts or name in apart)) or (
            _OTHER.fullmatch(plain) and name in apart
        ):
            found.append(name)
    return found if table.shape[1] - len(found) >= 2 else []


def out_of_scale(table: pd.DataFrame, bounded: bool = True) -> list[Any]:
    """The columns whose numbers are of another kind than the scores.

    `bounded` says that scores up to 1 or 100 are shares. Times and errors need not be.
    """
    size, whole = table.abs(), _whole(table)
    for limit in (1, 100) if bounded else ():
        within = size.max() <= limit
        beyond = (size > (1 if limit == 1 else 2 * limit)).mean() > 0.5
        if within.sum() >= 2 and beyond.any() and within.sum() >= (beyond & ~whole).sum():
            return list(table.columns[beyond])
    if (~whole).sum() < 2:
        return []
    lowest, highest = size.loc[:, ~whole].min(axis=1), size.loc[:, ~whole].max(axis=1)
    far = size.lt(lowest / 2, axis=0) | size.gt(highest * 2, axis=0)
    return list(table.columns[whole & (far.mean() > 0.5) & (size.max() > 1)])


def _whole(table: pd.DataFrame) -> pd.Series:
    return (table.fillna(0) % 1 == 0).all()
