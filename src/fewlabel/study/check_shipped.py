"""Check that the packaged g and the one in a results folder score alike on the stored tasks.

Usage: python -m fewlabel.study.check_shipped RESULTS_DIR
"""

import sys
from pathlib import Path

import numpy as np

from fewlabel.study.default_g.ours import Scorer
from fewlabel.study.default_g.trials import load_trials
from fewlabel.transfer.functions import SHIPPED

_TOLERANCE = 0.005
_EVERY = 5  # of the test tasks
_TRAINED = {"default": "models/rich/all.json", "do-ng": "models/paper/mix.json"}


def accuracies(results: Path, g: Path) -> np.ndarray:
    """The mean over corpora, without and with unlabelled text."""
    means = []
    for tasks in sorted(results.glob("work/fewshot/tasks/*.parquet")):
        texts, trials = load_trials(results / "work/corpora" / tasks.name, tasks, ["test"])
        scorer = Scorer.load(texts, trials[::_EVERY], [g])
        right = [
            [np.mean(p.argmax(axis=1) == t.task.query_labels) for p in scorer.both_ways(t.task)]
            for t in trials[::_EVERY]
        ]
        means.append(np.mean(right, axis=0))
    if not means:
        sys.exit(f"{results} has no tasks: run the workflow first")
    return np.mean(means, axis=0)


def main(results: Path) -> None:
    for name, trained in _TRAINED.items():
        packaged, retrained = (
            accuracies(results, g) for g in (SHIPPED / f"{name}.json", results / trained)
        )
        print(f"{name}: packaged {packaged.round(4)}, retrained {retrained.round(4)}")
        if np.abs(packaged - retrained).max() > _TOLERANCE:
            sys.exit(f"the packaged {name} g is out of date: run `snakemake ship`")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
