"""The experiment's figures, from its tables."""

from pathlib import Path
from typing import get_args

import numpy as np
import polars as pl
from matplotlib import colormaps
from matplotlib.colors import BoundaryNorm

from fewlabel.ensemble.coassociation import Reading, coassociation
from fewlabel.study.mecac import names
from fewlabel.study.mecac.ranking import comparisons
from fewlabel.study.plotting import COLORS, MARKERS, study_figure
from fewlabel.study.tables import read_table


def draw(
    score_table: Path,
    gain_table: Path,
    pattern_table: Path,
    gains: Path,
    coassociation: Path,
    ranks_paper: Path,
    ranks_disjoint: Path,
    claimed_gain: float,
) -> None:
    draw_gains(read_table(gain_table), claimed_gain, gains)
    draw_matrices(read_table(pattern_table), coassociation)
    results = comparisons(read_table(score_table))
    for pair_set, stem in ("paper", ranks_paper), ("disjoint", ranks_disjoint):
        panels = {key[1]: result for key, result in results.items() if key[0] == pair_set}
        with study_figure(stem, height=2.3 * len(panels)) as figure:
            axes = figure.subplots(len(panels))
            for ax, (training, result) in zip(axes, panels.items(), strict=True):
                result.plot(ax)
                ax.set_title(f"Training set: {training}", fontweight="bold")


def draw_gains(gains: pl.DataFrame, claimed_gain: float, stem: Path) -> None:
    shown = gains.filter(pl.col("method").is_in(names.RANKED), against=names.BEST)
    settings = [", ".join(row) for row in shown[names.SETTING].unique(maintain_order=True).rows()]
    with study_figure(stem, height=3.4) as figure:
        ax = figure.subplots()
        ax.axvline(0, color="0.3", linewidth=0.7)
        ax.axvline(100 * claimed_gain, color="0.5", linestyle=":", label="paper's claim")
        for place, part in enumerate(shown.partition_by("method")):
            gain, low, high = (100 * part[name].to_numpy() for name in ("gain", "low", "high"))
            rows = np.arange(len(settings)) + 0.24 * (place - 1)
            reach = (gain - low, high - gain)
            ax.errorbar(gain, rows, xerr=reach, fmt=MARKERS[place], label=part["method"][0])
        ax.set_xlabel("Gain in macro F1 over the best single classifier (%)")
        ax.set_yticks(range(len(settings)), settings)
        ax.invert_yaxis()
        figure.legend(loc="outside lower center", ncols=4)


def draw_matrices(patterns: pl.DataFrame, stem: Path) -> None:
    with study_figure(stem, height=2.9) as figure:
        for ax, reading in zip(figure.subplots(1, 2), get_args(Reading), strict=True):
            cluster = f"{reading}_cluster"
            ordered = patterns.sort(pl.mean("SVM").over(cluster), cluster, *names.SINGLES)
            votes = ordered.select(names.SINGLES).to_numpy().T
            edges = np.append(0, ordered["documents"].cum_sum())
            matrix = coassociation(votes, votes, reading)
            values = np.unique(matrix)
            steps = np.arange(len(values) + 1) - 0.5
            cells = ax.pcolormesh(
                edges,
                edges,
                np.searchsorted(values, matrix),
                cmap=colormaps["Blues"].resampled(len(values)),
                norm=BoundaryNorm(steps, len(values)),
            )
            for border in edges[1:-1][np.diff(ordered[cluster]) != 0]:
                ax.axvline(border, color=COLORS[1], linewidth=1)
                ax.axhline(border, color=COLORS[1], linewidth=1)
            ax.set(title=f"Reading: {reading}", xlabel="Test document", aspect="equal")
            ax.set(ylabel="Test document", ylim=(edges[-1], 0))
            ax.spines[:].set_visible(True)
            bar = figure.colorbar(cells, shrink=0.8, label="Co-association")
            bar.set_ticks(range(len(values)), labels=[f"{value:g}" for value in values])
            bar.minorticks_off()
