"""The figures of the Do and Ng reproduction, from the committed tables."""

from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from matplotlib.colors import LogNorm
from matplotlib.patches import Rectangle

from fewlabel import compare
from fewlabel.study.do_ng.names import BASELINES, G
from fewlabel.study.plotting import (
    TWO_COLUMNS,
    draw_rankings,
    forest,
    legend_above,
    marks,
    panels,
    study_figure,
)
from fewlabel.study.tables import read_table

_WORDS, _DOCUMENTS = "share of the class's words", "share of documents"
_EXPERIMENTS = {
    "table1": "unseen category, pages",
    "listings": "unseen category, listings",
    "table2": "unseen corpus",
}


def draw_figures(tables: list[Path], **stems: Path) -> None:
    table = {path.stem.removeprefix("paper_"): read_table(path) for path in tables}
    draw_statistics(table["statistics"], stems["statistics"])
    draw_surfaces(table["surfaces"], stems["surfaces"])
    draw_transfer(table["table2"], stems["transfer"])
    draw_lengths(table["lengths"], stems["lengths"])
    draw_curves(table["curves"], stems["curves"])
    draw_leads(table["leads"], stems["leads"])
    draw_rankings({"": compare(table["datasets"])}, stems["diagram"])


def draw_statistics(table: pl.DataFrame, stem: Path) -> None:
    table = table.sort("pairs", maintain_order=True)
    logs = table.select("log_word_share", "log_document_share").to_numpy().T
    with study_figure(stem, TWO_COLUMNS, 2.6) as figure:
        logged, plain = figure.subplots(1, 2)
        for ax, points in ((plain, np.exp(logs)), (logged, logs)):
            dots = ax.scatter(*points, c=table["pairs"], s=7, lw=0, norm=LogNorm(), cmap="viridis")
        plain.set(title="(b) Without it", xlabel=_WORDS, ylabel=_DOCUMENTS)
        logged.set(
            title="(a) With the logarithm", xlabel=f"log {_WORDS}", ylabel=f"log {_DOCUMENTS}"
        )
        figure.colorbar(dots, ax=plain, label="pairs of a word and a class")


def draw_surfaces(table: pl.DataFrame, stem: Path) -> None:
    parts = table.partition_by("method")
    across, up = (np.unique(table[axis]) for axis in ("log_word_share", "log_document_share"))
    with study_figure(stem, TWO_COLUMNS, 0.4 + 1.5 * ceil(len(parts) / 4)) as figure:
        axes = panels(figure, len(parts), 4, shared=True)
        for ax, panel in zip(axes, parts, strict=True):
            cells = np.full((len(up), len(across)), np.nan)
            rows = np.searchsorted(up, panel["log_document_share"])
            cells[rows, np.searchsorted(across, panel["log_word_share"])] = panel["weight"]
            mesh = ax.pcolormesh(across, up, cells, cmap="RdBu", vmin=-1, vmax=1)
            ax.set(title=panel["method"][0], facecolor="0.8")
        figure.supxlabel(f"log {_WORDS}")
        figure.supylabel(f"log {_DOCUMENTS}")
        figure.colorbar(mesh, ax=axes, label="weight for the class (greatest = 1)", shrink=0.8)


def draw_leads(table: pl.DataFrame, stem: Path) -> None:
    shown = table.filter(pl.col("experiment").is_in(list(_EXPERIMENTS)), method=G)
    shown = shown.with_columns(pl.col("experiment").replace(_EXPERIMENTS))
    shown = shown.filter(pl.col("shots") == pl.min("shots"))
    with study_figure(stem, height=1.0 + 0.27 * shown["against"].n_unique()) as figure:
        ax = figure.subplots()
        forest(ax, shown, "against", "experiment", "difference")
        ax.set_xlabel("g's lead in accuracy (points)")
        legend_above(figure, 2)


def draw_transfer(table: pl.DataFrame, stem: Path) -> None:
    learned = table.filter(method=G).pivot("trained_on", index="corpus", values="mean")
    corpora, sources = learned["corpus"].to_list(), learned.columns[1:]
    best = table.filter(pl.col("method").is_in(BASELINES)).group_by("corpus").agg(pl.max("mean"))
    bar = learned.join(best, on="corpus", maintain_order="left")["mean"].to_numpy()
    accuracy = learned.drop("corpus").to_numpy()
    lead = 100 * (accuracy - bar[:, None])
    reach = np.abs(lead).max().clip(1, 15)  # a collapse must not bleach the other cells
    with study_figure(stem, height=1.0 + 0.3 * len(corpora)) as figure:
        ax = figure.subplots()
        ax.imshow(lead, cmap="RdBu", vmin=-reach, vmax=reach, aspect="auto")
        for (row, column), points in np.ndenumerate(lead):
            text = f"{points:+.1f}".replace("-", "−")
            color = "white" if abs(points) > 0.6 * reach else "black"
            ax.text(column, row, text, ha="center", va="center", color=color)
            if corpora[row] == sources[column]:
                ax.add_patch(Rectangle((column - 0.48, row - 0.47), 0.96, 0.94, fill=False, lw=0.8))
        ax.set_xticks(range(len(sources)), sources, rotation=30, ha="right", rotation_mode="anchor")
        ax.set_yticks(range(len(corpora)), corpora)
        ax.set(xlabel="g trained on", ylabel="tested on", title="Points above the best baseline")
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)


def draw_lengths(table: pl.DataFrame, stem: Path) -> None:
    """A panel for each pair of corpora, and a line for each length of the training documents."""
    parts = table.sort("trained_on", "corpus", maintain_order=True).partition_by(
        "trained_on", "corpus"
    )
    with study_figure(stem, height=0.9 + 1.3 * ceil(len(parts) / 2)) as figure:
        for ax, panel in zip(panels(figure, len(parts), 2, shared=True), parts, strict=True):
            lines = panel.partition_by("trained_words")
            for line, (color, marker) in zip(lines, marks(), strict=False):
                lead, low, high = 100 * line.select("lead", "lead_low", "lead_high").to_numpy().T
                label = str(line["trained_words"][0])
                ax.plot(line["words"], lead, color=color, marker=marker, label=label)
                ax.fill_between(line["words"], low, high, color=color, alpha=0.2, lw=0)
            ax.axhline(0, color="0.5", lw=0.6)
            ax.set(title=f"from {panel['trained_on'][0]}\nto {panel['corpus'][0]}", xscale="log")
            ax.set_xticks(panel["words"].unique())
            ax.set_yscale("symlog", linthresh=10)
            ax.set_yticks([-100, -30, -10, -5, 0, 5], ["−100", "−30", "−10", "−5", "0", "5"])
            ax.minorticks_off()
        figure.supxlabel("words in a test document")
        figure.supylabel("points above the best baseline")
        legend_above(figure, 4, "words in a training document")


def draw_curves(table: pl.DataFrame, stem: Path) -> None:
    parts = table.partition_by("corpus")
    with study_figure(stem, TWO_COLUMNS, 0.5 + 1.9 * ceil(len(parts) / 3)) as figure:
        axes = panels(figure, len(parts), 3)
        for ax, panel in zip(axes, parts, strict=True):
            for method, (color, marker) in zip(
                table["method"].unique(maintain_order=True), marks(), strict=False
            ):
                curve = panel.filter(method=method)
                style: dict[str, Any] = (
                    {"lw": 2, "zorder": 3} if method == G else {"lw": 0.9, "ms": 3}
                )
                style |= {"ls": "-" if method in (G, *BASELINES) else "--", "color": color}
                ax.plot(curve["shots"], curve["mean"], marker=marker, label=method, **style)
                if method == G:
                    band = curve.select("shots", "low", "high").to_numpy().T
                    ax.fill_between(*band, color=color, alpha=0.2, lw=0)
            ax.set(title=panel["corpus"][0], xscale="log")
            ax.set(xlabel="documents a class", ylabel="accuracy")
            ax.set_xticks(panel["shots"].unique())
            ax.minorticks_off()
            ax.grid(axis="y")
        legend_above(figure, 5)
