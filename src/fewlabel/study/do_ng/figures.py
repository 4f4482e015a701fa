"""The figures of the Do and Ng reproduction, from the committed tables."""

from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from fewlabel import compare
from fewlabel.study.do_ng.names import BASELINES, MIX, G
from fewlabel.study.plotting import marks, save_pdf_and_png, study_figure
from fewlabel.study.tables import read_table

_WORDS, _DOCUMENTS = "share of the class's words", "share of documents"


def draw_figures(tables: list[Path], **stems: Path) -> None:
    table = {path.stem.removeprefix("paper_"): read_table(path) for path in tables}
    draw_statistics(table["statistics"], stems["statistics"])
    draw_surfaces(table["surfaces"], stems["surfaces"])
    draw_transfer(table["table2"], stems["transfer"])
    draw_lengths(table["lengths"], stems["lengths"])
    draw_curves(table["curves"], stems["curves"])
    save_pdf_and_png(compare(table["datasets"]).plot(), stems["diagram"])


def draw_statistics(table: pl.DataFrame, stem: Path) -> None:
    table = table.sort("pairs", maintain_order=True)
    logs = table.select("log_word_share", "log_document_share").to_numpy().T
    with study_figure(stem, height=2.6) as figure:
        logged, plain = figure.subplots(1, 2)
        for ax, points in ((plain, np.exp(logs)), (logged, logs)):
            dots = ax.scatter(*points, c=table["pairs"], s=7, lw=0, norm=LogNorm(), cmap="viridis")
        plain.set(title="(b) Without it", xlabel=_WORDS, ylabel=_DOCUMENTS)
        logged.set(
            title="(a) With the logarithm", xlabel=f"log {_WORDS}", ylabel=f"log {_DOCUMENTS}"
        )
        figure.colorbar(dots, ax=plain, label="pairs of a word and a class")


def draw_surfaces(table: pl.DataFrame, stem: Path) -> None:
    panels = table.partition_by("method")
    across, up = (np.unique(table[axis]) for axis in ("log_word_share", "log_document_share"))
    with study_figure(stem, height=0.4 + 1.8 * ceil(len(panels) / 3)) as figure:
        axes = _panels(figure, len(panels), 3, shared=True)
        for ax, panel in zip(axes, panels, strict=True):
            cells = np.full((len(up), len(across)), np.nan)
            rows = np.searchsorted(up, panel["log_document_share"])
            cells[rows, np.searchsorted(across, panel["log_word_share"])] = panel["weight"]
            mesh = ax.pcolormesh(across, up, cells, cmap="RdBu", vmin=-1, vmax=1)
            ax.set(title=panel["method"][0], facecolor="0.8")
        figure.supxlabel(f"log {_WORDS}", size="medium")
        figure.supylabel(f"log {_DOCUMENTS}", size="medium")
        figure.colorbar(mesh, ax=axes, label="weight for the class (greatest = 1)", shrink=0.8)


def draw_transfer(table: pl.DataFrame, stem: Path) -> None:
    learned = table.filter(method=G).pivot("trained_on", index="corpus", values="mean")
    corpora, sources = learned["corpus"].to_list(), learned.columns[1:]
    best = table.filter(pl.col("method").is_in(BASELINES)).group_by("corpus").agg(pl.max("mean"))
    bar = learned.join(best, on="corpus", maintain_order="left")["mean"].to_numpy()
    accuracy = learned.drop("corpus").to_numpy()
    lead = 100 * (accuracy - bar[:, None])
    reach = max(np.abs(lead).max(), 1)
    with study_figure(stem, 2.0 + 0.7 * len(sources), 0.8 + 0.5 * len(corpora)) as figure:
        ax = figure.subplots()
        image = ax.imshow(lead, cmap="RdBu", vmin=-reach, vmax=reach, aspect="auto")
        for (row, column), points in np.ndenumerate(lead):
            text = f"{accuracy[row, column]:.3f}\n({points:+.1f})".replace("-", "−")
            color = "white" if abs(points) > 0.6 * reach else "black"
            ax.text(column, row, text, ha="center", va="center", color=color)
            if corpora[row] == sources[column]:
                ax.add_patch(Rectangle((column - 0.48, row - 0.47), 0.96, 0.94, fill=False, lw=0.8))
        ax.set_xticks(
            range(len(sources)), ["the other\ncorpora" if s == MIX else s for s in sources]
        )
        ax.set_yticks(range(len(corpora)), corpora)
        ax.set(xlabel="g trained on", ylabel="tested on")
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
        figure.colorbar(image, label="points above the best baseline")


def draw_lengths(table: pl.DataFrame, stem: Path) -> None:
    """A panel for each pair of corpora, and a line for each length of the training documents."""
    panels = table.remove(trained_on=pl.col("corpus")).partition_by("trained_on", "corpus")
    with study_figure(stem, height=2.6) as figure:
        axes = _panels(figure, len(panels), 2, shared=True) if panels else []
        for ax, panel in zip(axes, panels, strict=True):
            for line, (color, marker) in zip(
                panel.partition_by("trained_words"), marks(), strict=False
            ):
                lead, low, high = 100 * line.select("lead", "lead_low", "lead_high").to_numpy().T
                label = f"trained on {line['trained_words'][0]} words"
                ax.plot(line["words"], lead, color=color, marker=marker, label=label)
                ax.fill_between(line["words"], low, high, color=color, alpha=0.2, lw=0)
            ax.axhline(0, color="0.5", lw=0.6)
            ax.set(title=f"From {panel['trained_on'][0]} to {panel['corpus'][0]}", xscale="log")
            ax.set(xlabel="words in a test document", xticks=panel["words"].unique())
            ax.minorticks_off()
        for ax in axes[:1]:
            ax.set_ylabel("points above the best baseline")
            ax.legend()


def draw_curves(table: pl.DataFrame, stem: Path) -> None:
    panels = table.partition_by("corpus")
    with study_figure(stem, height=0.6 + 2.1 * ceil(len(panels) / 2)) as figure:
        axes = _panels(figure, len(panels), 2)
        for ax, panel in zip(axes, panels, strict=True):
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
        figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)


def _panels(figure: Figure, count: int, columns: int, shared: bool = False) -> list[Axes]:
    axes = list(
        figure.subplots(
            ceil(count / columns), columns, squeeze=False, sharex=shared, sharey=shared
        ).flat
    )
    for spare in axes[count:]:
        spare.remove()
    return axes[:count]
