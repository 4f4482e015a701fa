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
from fewlabel.study.plotting import (
    COLORS,
    TWO_COLUMNS,
    draw_rankings,
    forest,
    legend_above,
    study_figure,
)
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
        titled = {f"Training set: {key[1]}": r for key, r in results.items() if key[0] == pair_set}
        draw_rankings(titled, stem)


def draw_gains(gains: pl.DataFrame, claimed_gain: float, stem: Path) -> None:
    shown = gains.filter(pl.col("method").is_in(names.RANKED), against=names.BEST).with_columns(
        setting=pl.format("{} pairs,\n{}", *names.SETTING)
    )
    with study_figure(stem, height=0.8 + 0.32 * shown["setting"].n_unique()) as figure:
        ax = figure.subplots()
        forest(ax, shown, "setting", "method", "gain")
        ax.axvline(100 * claimed_gain, color="black", linestyle=":", label="claimed")
        ax.set_xlabel("gain over the best single classifier (%)")
        legend_above(figure, 4)


def draw_matrices(patterns: pl.DataFrame, stem: Path) -> None:
    with study_figure(stem, TWO_COLUMNS, 2.9) as figure:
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
