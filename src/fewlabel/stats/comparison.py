"""Compare methods over data sets. Table, sentence and diagram all read one result."""

from __future__ import annotations  # or inspect.signature would look for the lazy imports

from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from fewlabel.errors import InputError
from fewlabel.stats import posthoc
from fewlabel.stats.figure_file import require_matplotlib, save_figure
from fewlabel.stats.friedman import friedman_test, smallest_pvalue
from fewlabel.stats.latex import escape_latex, latex_tabular
from fewlabel.stats.score_table import as_frame, checked_scores, non_scores

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

GROUPS_NOTE = "Methods that share a group are not shown to differ."


@dataclass(frozen=True, eq=False)
class Comparison:
    """What `compare` found.

    Attributes
    ----------
    scores : DataFrame
        A row for each data set, a column for each method.
    mean_ranks : Series
        By method, in the order of the columns. Rank 1 is best.
    statistic, pvalue : float
        Friedman's.
    pvalue_method : {"sign test", "exact", "permutation", "chi-squared"}
    critical_difference : float
        Nemenyi's, in mean ranks.
    alpha : float
    left_out : tuple
        The names of the rows and columns that held no scores, such as means and sizes.
    """

    scores: pd.DataFrame
    mean_ranks: pd.Series
    statistic: float
    pvalue: float
    pvalue_method: str
    critical_difference: float
    alpha: float
    left_out: tuple[Any, ...] = ()

    @property
    def significant(self) -> bool:
        """Whether the Friedman test finds that the methods differ."""
        return self.pvalue < self.alpha

    @property
    def too_few_datasets(self) -> bool:
        """Whether no scores at all could be significant with so few data sets."""
        return smallest_pvalue(*self.scores.shape) >= self.alpha

    @cached_property
    def ranking(self) -> pd.Series:
        """The mean ranks, best first."""
        return self.mean_ranks.sort_values(kind="stable")

    def differ(self, first: Any, second: Any) -> bool:
        """The one decision behind every output: Friedman's test, then Nemenyi's.

        With two methods the sign test has already compared the only pair.
        """
        if not self.significant or first == second:
            return False
        gap = abs(self.ranking.loc[first] - self.ranking.loc[second])
        return len(self.ranking) == 2 or bool(gap > self.critical_difference)

    @cached_property
    def groups(self) -> list[list[Any]]:
        """The longest runs of the ranking in which no two methods are shown to differ."""
        methods = list(self.ranking.index)
        groups: list[list[Any]] = []
        for place, best in enumerate(methods):
            run = [other for other in methods[place:] if not self.differ(best, other)]
            if not groups or run[-1] != groups[-1][-1]:
                groups.append(run)
        return groups

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """A row for each pair of methods, the better first, with both post-hoc tests."""
        better, worse = (self.ranking.index[i] for i in np.triu_indices(len(self.ranking), 1))
        gaps = self.ranking.loc[worse].to_numpy() - self.ranking.loc[better].to_numpy()
        column = {method: scores.to_numpy() for method, scores in self.scores.items()}
        pairs = list(zip(better, worse, strict=True))
        wilcoxon = np.array([posthoc.wilcoxon_pvalue(column[a], column[b]) for a, b in pairs])
        return pd.DataFrame(
            {
                "better": list(better),
                "worse": list(worse),
                "rank_gap": gaps,
                "differ": [self.differ(*pair) for pair in pairs],
                "nemenyi_p": posthoc.nemenyi_pvalues(gaps, *self.scores.shape),
                "wilcoxon_p": wilcoxon,
                "wilcoxon_holm_p": posthoc.holm(wilcoxon),
            }
        )

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each method, best first, with the numbers of its `groups`."""
        methods = self.ranking.index
        groups = [
            ", ".join(str(number) for number, run in enumerate(self.groups, 1) if method in run)
            for method in methods
        ]
        return pd.DataFrame(
            {
                "method": list(methods),
                "mean_rank": self.ranking.to_numpy(),
                "mean_score": self.scores.mean().loc[methods].to_numpy(),
                "groups": groups,
            }
        )

    @property
    def sentence(self) -> str:
        """The verdict in words."""
        if not self.left_out:
            return self._verdict()
        return f"{self._verdict()} Left out, as no scores: {_listed(self.left_out)}."

    def _verdict(self) -> str:
        n_datasets, n_methods = self.scores.shape
        datasets = f"{n_datasets} data set{'s' if n_datasets > 1 else ''}"
        test = f"sign test, p = {self.pvalue:.3g}"
        if n_methods > 2:
            test = f"Friedman statistic {self.statistic:.2f}, {self.pvalue_method} p = "
            test += f"{self.pvalue:.3g}"
        if self.significant:
            return f"The {n_methods} methods differ over {datasets} ({test}). {self._leader()}"
        found = f"The {n_methods} methods are not shown to differ on {datasets} ({test})."
        if self.too_few_datasets:
            floor = smallest_pvalue(n_datasets, n_methods)
            return (
                f"{found} There are too few data sets to detect anything at {self.alpha:g}: "
                f"p cannot go below {floor:.3g}."
            )
        return found

    def _leader(self) -> str:
        best, rank = self.ranking.index[0], self.ranking.iloc[0]
        leaders = self.ranking.index[self.ranking == rank]
        verb = "is" if len(leaders) == 1 else "are"
        lead = f"{_listed(leaders)} {verb} first, with mean rank {rank:.2f}"
        behind = [method for method in self.ranking.index if self.differ(best, method)]
        if len(self.ranking) == 2:
            return f"{lead}, significantly better than {_listed(behind)}."
        nemenyi = f"critical difference {self.critical_difference:.2f} at {self.alpha:g}"
        if behind:
            return f"{lead}, significantly better than {_listed(behind)} (Nemenyi, {nemenyi})."
        if self.critical_difference >= len(self.ranking) - 1:
            return f"{lead}, but there are too few data sets to separate any pair ({nemenyi})."
        return f"{lead}, but the Nemenyi test separates no pair ({nemenyi})."

    def to_latex(self) -> str:
        """The table, with the sentence as its caption. It needs the booktabs package."""
        rows = [
            (row.method, f"{row.mean_rank:.2f}", f"{row.mean_score:#.4g}", row.groups)
            for row in self.table.itertuples()
        ]
        tabular = latex_tabular(("Method", "Mean rank", "Mean score", "Groups"), rows, "lrrl")
        caption = escape_latex(f"{self.sentence} {GROUPS_NOTE}")
        return f"\\begin{{table}}\n\\centering\n\\caption{{{caption}}}\n{tabular}\\end{{table}}\n"

    def plot(self, ax: Axes | None = None) -> Figure:
        """Draw the critical-difference diagram, on `ax` or on a new figure."""
        require_matplotlib()
        from fewlabel.stats.diagram import draw_diagram

        n_datasets, n_methods = self.scores.shape
        # The ruler appears only where it decides the bars and fits on the axis.
        gap = self.critical_difference
        ruler = gap if self.significant and n_methods > 2 and gap <= n_methods - 1 else None
        test = "Sign test" if n_methods == 2 else "Friedman"
        note = f"Mean rank, 1 is best. {test} p = {self.pvalue:.3g}, n = {n_datasets}"
        return draw_diagram(self.ranking, self.groups, ruler, note, ax)

    def save_diagram(self, path: str | PathLike[str]) -> None:
        """Write the diagram as PDF, PNG or SVG."""
        save_figure(self.plot(), path)

    def __str__(self) -> str:
        return f"{self.table.to_string(index=False, float_format='%.3f')}\n\n{self.sentence}"

    __repr__ = __str__


def compare(scores: Any, *, lower_is_better: bool = False, alpha: float = 0.05) -> Comparison:
    """Test whether methods differ over several data sets.

    Parameters
    ----------
    scores : pandas or Polars DataFrame, dict of columns, or 2-D array
        A row for each data set, a column for each method. Folds of one data set are not
        independent: average them into one row. Rows and columns that only sum up the others or
        describe the data, such as means and sizes, are left out and named in the result.
    lower_is_better : bool
        True for errors, losses and times.
    alpha : float
        The significance level.

    Examples
    --------
    >>> result = compare({"ours": [.9, .8, .7, .9, .8, .6], "theirs": [.8, .7, .6, .8, .7, .5]})
    >>> result.pvalue, result.mean_ranks.to_dict()
    (0.03125, {'ours': 1.0, 'theirs': 2.0})
    """
    table = as_frame(scores)
    rows, columns = non_scores(table)
    result = compare_all(table.drop(index=rows, columns=columns), lower_is_better, alpha)
    return replace(result, left_out=(*rows, *columns))


def compare_all(scores: pd.DataFrame, lower_is_better: bool, alpha: float) -> Comparison:
    """As `compare`, where every row is known to be a data set and every column a method."""
    if not 0 < alpha < 1:
        raise InputError(f"alpha must be between 0 and 1, not {alpha}")
    table = checked_scores(scores)
    ranks = table.rank(axis=1, ascending=lower_is_better)
    statistic, pvalue, pvalue_method = friedman_test(ranks.to_numpy())
    gap = posthoc.critical_difference(len(table), table.shape[1], alpha)
    mean_ranks = ranks.mean().rename("mean_rank")
    return Comparison(table, mean_ranks, statistic, pvalue, pvalue_method, gap, alpha)


def _listed(methods: Any) -> str:
    *others, last = map(str, methods)
    return f"{', '.join(others)} and {last}" if others else last
