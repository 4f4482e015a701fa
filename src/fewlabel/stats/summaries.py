"""Rows and columns of a score table that only sum up the others: means, spreads, ranks."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

_SPREAD = r"std|stdev|stddev|stderr|sd|sem|deviation|variance"
_SURELY = re.compile(
    rf"{_SPREAD}|mean|average|averages|avg|geomean|median|total|totals|subtotal|overall|summary"
    r"|rank|ranks|ranking|win|wins|ties|losses|wtl|pvalue"
    r"|mittelwert|durchschnitt|gesamt|moyenne|promedio|média|gemiddelde|среднее|平均|平均值"
)
# A data set or a method could have such a name too.
_PERHAPS = re.compile(r"all|sum|count|min|minimum|max|maximum|best|worst|range|se|var|ci|iqr|media")
_QUALIFIER = re.compile(
    r"grand|macro|micro|weighted|geo|geometric|harmonic|arithmetic|standard|st|dev|err|error|tie"
    r"|loss|draw|lose|rate|score|scores|accuracy|acc|f1|auc|rmse|mae|friedman|no|number|num|and"
)
_BY_CHANCE = 0.005  # how likely a row may be to equal the mean by chance, and still count as it


def is_summary(name: object) -> bool:
    """Whether this can only be a summary's name, as "Avg. rank" and "Mean (5 sets)" are."""
    return _is_made_of(_SURELY, name)


def summary_names(names: Iterable[Any]) -> list[Any]:
    """The summaries among the rows' names. One such as "Max" counts only at the foot."""
    names = list(names)
    foot: list[Any] = []
    for name in reversed(names):
        if not (is_summary(name) or _is_made_of(_PERHAPS, name) or _is_quartile(name)):
            break
        foot.insert(0, name)
    while foot and _is_quartile(foot[0]):
        foot.pop(0)
    found = [name for name in names if is_summary(name) or name in foot]
    return found if len(set(found)) < len(set(names)) else []


def summary_rows(table: pd.DataFrame) -> list[Any]:
    """Those with a summary's name, and a last one of any name that is the mean or the sum."""
    named = summary_names(table.index)
    rest = table.drop(index=named)
    stems = [re.sub(r"\d+", "", str(name)) for name in rest.index]
    if len(rest) < 4 or stems[-1] in stems[:-1]:  # "set 5" is like "set 4"
        return named
    above, last, step = rest.iloc[:-1], rest.iloc[-1], _last_digit(rest)
    by_chance = np.prod(step / np.maximum(above.std(), step))
    is_mean = _equal(last, above.mean(), step / 2) and by_chance < _BY_CHANCE
    is_sum = _equal(last, above.sum(), step / 2) and bool((above > step).all(axis=None))
    return [*named, last.name] if is_mean or is_sum else named


def summary_columns(table: pd.DataFrame) -> list[Any]:
    """Spreads, and columns that are what their name says: a method may be called "mean" too."""
    spreads = [name for name in table if _is_spread(name, table.columns)]
    named = [name for name in table if is_summary(name) or _is_made_of(_PERHAPS, name)]
    methods = table.drop(columns=[*spreads, *named])
    if methods.shape[1] < 2:
        return []
    step = _last_digit(table)
    return spreads + [n for n in named if n not in spreads and _sums_up(table[n], methods, step)]


def _sums_up(column: pd.Series, methods: pd.DataFrame, step: float) -> bool:
    words = set(_words(column.name))
    if words & {"min", "minimum", "max", "maximum", "best", "worst"}:
        return any(_equal(column, end, 0) for end in (methods.min(axis=1), methods.max(axis=1)))
    kind = "median" if "median" in words else "sum" if words & {"sum", "total"} else "mean"
    return _equal(column, getattr(methods, kind)(axis=1), step)


def _words(name: object) -> list[str]:
    head = re.split(r"[(\[]|\s(?:of|over|across)\s", str(name), maxsplit=1)[0]
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", head).casefold()
    joined = re.sub(r"^w\W+[td]\W+l$", "wtl", re.sub(r"^p[\W_]+val(ue)?s?", "pvalue", parted))
    return re.findall(r"[^\W_]+", joined)


def _is_made_of(kind: re.Pattern[str], name: object) -> bool:
    words = _words(name)
    known = all(any(k.fullmatch(word) for k in (_SURELY, _PERHAPS, _QUALIFIER)) for word in words)
    return known and any(map(kind.fullmatch, words))


def _is_quartile(name: object) -> bool:
    return name in ("25%", "50%", "75%")  # from pandas's describe()


def _is_spread(name: object, names: Iterable[object]) -> bool:
    """Whether it is "std" alone, or "svm std" beside "svm" or "svm mean"."""

    def stem(words: list[str]) -> list[str]:
        return [w for w in words if not re.fullmatch(rf"{_SPREAD}|se|ci|var|dev|mean|avg", w)]

    words = _words(re.sub(r"[()\[\]]", " ", str(name)))
    if not any(re.fullmatch(rf"{_SPREAD}|ci|se|var", word) for word in words):
        return False
    if not stem(words):
        return is_summary(name)
    # Of "net" and "SE net", both are methods.
    is_marked = re.fullmatch(_SPREAD, words[0]) or not stem(words[-1:])
    return bool(is_marked) and any(stem(_words(n)) == stem(words) for n in names if n != name)


def _last_digit(table: pd.DataFrame) -> float:
    """The place of the last decimal that the scores show, down to a millionth."""
    cells = table.to_numpy()
    shown = (d for d in range(6) if np.allclose(cells, cells.round(d), 0, 1e-9, equal_nan=True))
    return 10.0 ** -next(shown, 6)


def _equal(first: pd.Series, second: pd.Series, within: float) -> bool:
    return bool(((first - second).abs() <= 1.001 * within).all())
