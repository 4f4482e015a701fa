"""Means over runs can be compared only if every method has the same runs."""

from collections import Counter

import pandas as pd

from fewlabel.errors import InputError

_MOST_NAMED = 3


def check_runs(entries: pd.DataFrame) -> None:
    """Refuse a table in which a method has fewer runs of a fold than another has.

    `entries` has a row for each score, with its `dataset`, `method`, `fold` and `run`, which names
    the fold and any seed. Methods may have different seeds, as no seed is harder than another.
    """
    scored = entries.dropna(subset="score")
    counts = scored.groupby(["dataset", "fold", "method"], sort=False).size().unstack(fill_value=0)
    # A method with no score at all on a data set gets a plainer message later.
    present = counts.groupby(level="dataset").transform("sum") > 0
    short = (counts.lt(counts.max(axis=1), axis=0) & present).stack()
    gaps = short.index[short]
    if gaps.empty:
        return
    named = []
    for dataset, fold, method in gaps[:_MOST_NAMED]:
        fullest = counts.loc[dataset, fold].idxmax()
        runs = scored[(scored["dataset"] == dataset) & (scored["fold"] == fold)]
        own, theirs = (Counter(runs["run"][runs["method"] == name]) for name in (method, fullest))
        if lacking := [run for run in theirs if run not in own]:
            named.append(f"{method!r} lacks {', '.join(lacking[:_MOST_NAMED])} on {dataset!r}")
        else:
            place = f"{dataset!r}, {fold}" if fold else repr(dataset)
            named.append(
                f"{method!r} has {own.total()} and {fullest!r} {theirs.total()} on {place}"
            )
    more = f", and {len(gaps) - _MOST_NAMED:,} more" if len(gaps) > _MOST_NAMED else ""
    raise InputError(
        f"runs are missing, so the means cannot be compared: {'; '.join(named)}{more}. "
        "Add them, or keep just the runs that every method has"
    )
