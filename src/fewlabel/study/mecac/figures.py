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
) -> None:
    draw_gains(read_table(gain_table), gains)
    draw_matrices(read_table(pattern_table), coassociation)
    results = comparisons(read_table(score_table))
    for pair_set, stem in ("paper", ranks_paper), ("disjoint", ranks_disjoint):
        panels = {key[1]: result for key, result in results.items() if key[0] == pair_set}
        with study_figure(stem, height=4.6) as figure:
            for ax, (training, result) in zip(figure.subplots(2), panels.items(), strict=True):
                result.plot(ax)
                ax.set_title(f"Training set: {training}", fontweight="bold")


def draw_gains(gains: pl.DataFrame, stem: Path) -> None:
    shown = gains.filter(pairs="paper", metric=names.MACRO_F1)
    methods = shown["method"].unique(maintain_order=True).to_list()
    with study_figure(stem, height=2.6) as figure:
        axes = figure.subplots(1, 2, sharex=True, sharey=True)
        for ax, panel in zip(axes, shown.partition_by("training"), strict=True):
            ax.axvline(0, color="0.3", linewidth=0.7)
            ax.axvline(100 * names.CLAIMED_GAIN, color="0.5", linestyle=":", label="paper's claim")
            for place, part in enumerate(panel.partition_by("against")):
                gain, low, high = (
                    100 * part[f"relative_{name}"].to_numpy()
                    for name in ("difference", "low", "high")
                )
                ax.errorbar(
                    gain,
                    np.arange(len(methods)) + 0.26 * place - 0.13,
                    xerr=(gain - low, high - gain),
                    fmt=MARKERS[place],
                    color=COLORS[place],
                    label=f"against the {part['against'][0]}",
                )
            ax.set_title(f"Training set: {panel['training'][0]}")
            ax.set_xlabel("Gain in macro F1 (%)")
        axes[0].set_yticks(range(len(methods)), methods)
        axes[0].invert_yaxis()
        figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)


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
