"""Our classifier on the no-trap grid, and the grid's table."""

from pathlib import Path

import numpy as np
import polars as pl

from fewlabel.study.default_g.methods import OURS, OURS_QUERIES
from fewlabel.study.default_g.opt_in.kept_scores import KEY
from fewlabel.study.default_g.ours import Scorer
from fewlabel.study.default_g.trials import load_trials
from fewlabel.study.scores import load_scores, paired_difference
from fewlabel.study.tables import write_csv

_CELL = ["corpus", "kind", "size"]
_SVM = "the better SVM"


def score(
    documents: Path, tasks: Path, models: list[Path], languages: list[str], scores: Path
) -> None:
    texts, trials = load_trials(documents, tasks)
    scorer, rows = Scorer.load(texts, trials, models, languages), []
    for trial in trials:
        task = trial.task
        pile = np.concatenate([task.query_rows, task.pile_rows])  # any off-topic text comes last
        for method, unlabelled in ((OURS, None), (OURS_QUERIES, pile)):
            predicted = scorer.probabilities(task, unlabelled).argmax(axis=1)
            rows.append(trial.row(method, predicted) | {"classes": task.n_classes})
    pl.DataFrame(rows).write_parquet(scores)


def tabulate(ours: list[Path], peers: list[Path], table: Path) -> None:
    """A row for each cell. The better SVM is picked on the cell's own tasks, which favours it."""
    own, svms = load_scores(ours), load_scores(peers)
    best = (
        svms.group_by(*_CELL, "method", maintain_order=True)
        .agg(pl.mean("score"))
        .group_by(_CELL)
        .agg(pl.col("method").get(pl.col("score").arg_max()))
    )
    better = svms.join(best, on=[*_CELL, "method"]).with_columns(method=pl.lit(_SVM))
    scores = pl.concat([part.select(*KEY, "method", "score") for part in (own, better)])
    cells = (
        own.filter(method=OURS)
        .group_by(_CELL, maintain_order=True)
        .agg(pl.max("classes"), tasks=pl.len(), accuracy=pl.mean("score"))
    )
    for name, pair in {"lead": (OURS, _SVM), "gain": (OURS_QUERIES, OURS)}.items():
        gaps = paired_difference(scores, *pair, _CELL)
        columns = {name: "difference", f"{name}_low": "low", f"{name}_high": "high"}
        cells = cells.join(gaps.select(*_CELL, **columns), on=_CELL, maintain_order="left")
    write_csv(cells.rename({"kind": "case", "size": "shots"}), table)
