"""What each part of g is worth: the same tasks under a g trained without it."""

from pathlib import Path

import polars as pl

from fewlabel.study.default_g import methods
from fewlabel.study.default_g.ours import Scorer
from fewlabel.study.default_g.suites import with_suite
from fewlabel.study.default_g.trials import load_trials
from fewlabel.study.scores import load_scores, paired_difference, save_scores
from fewlabel.study.tables import write_table

_WAYS = (methods.OURS, methods.OURS_QUERIES)


def score(
    documents: Path,
    tasks: Path,
    models: list[Path],
    languages: list[str],
    parts: list[str],
    count: int,
    scores: Path,
) -> None:
    """`models` has a run of files for each part: one g, or one for each language."""
    texts, trials = load_trials(documents, tasks, ["test"])
    trials = [trial for trial in trials if trial.number < count]
    each, rows = len(models) // len(parts), []
    for place, part in enumerate(parts):
        scorer = Scorer.load(texts, trials, models[place * each : (place + 1) * each], languages)
        for trial in trials:
            for way, found in zip(_WAYS, scorer.both_ways(trial.task), strict=True):
                rows.append(trial.row(way, found.argmax(axis=1)) | {"without": part})
    save_scores(rows, scores)


def tabulate(ablated: list[Path], whole: list[Path], suites: dict[str, str], table: Path) -> None:
    """The change in accuracy when a part is left out.

    A g without "nothing" is the control where there is one, as it had the same training time.
    """
    less = load_scores(ablated)
    control = less.filter(without="nothing").drop("without")
    full = control if len(control) else load_scores(whole)
    less = less.remove(without="nothing").with_columns(way="method", method=pl.lit("less"))
    full = full.with_columns(way="method", method=pl.lit("full"))
    full = full.join(less.select("without").unique(maintain_order=True), how="cross")
    scores = with_suite(pl.concat([less, full], how="diagonal"), suites)
    changes = paired_difference(
        scores, "less", "full", ["without", "suite", "size", "way"], across="dataset"
    )
    changes = changes.drop("method", "against", "verdict")
    write_table(changes.rename({"size": "shots", "way": "method"}), table)
