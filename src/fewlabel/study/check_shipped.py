"""Check that the packaged g and the one in a results folder score alike on the stored tasks.

Usage: python -m fewlabel.study.check_shipped RESULTS_DIR
"""

import sys
from pathlib import Path

import numpy as np

from fewlabel.study.harness.library import classifier
from fewlabel.study.harness.measures import accuracy
from fewlabel.study.harness.trials import load_trials

_TOLERANCE = 0.005
_EVERY = 5  # of the test tasks
_TRAINED = {"default": "models/rich/all.json", "do-ng": "models/do-ng/mix.json"}


def accuracies(results: Path, g: str) -> np.ndarray:
    """The mean over corpora, without and with unlabelled text."""
    means = []
    for tasks in sorted(results.glob("work/peers/*/tasks.parquet")):
        documents = results / f"work/corpora/{tasks.parent.name}.parquet"
        corpus, trials = load_trials(documents, tasks, ["test"])
        right = [
            [accuracy(classifier(corpus, trial, g, pile), trial.task) for pile in ([], ["query"])]
            for trial in trials[::_EVERY]
        ]
        means.append(np.mean(right, axis=0))
    if not means:
        sys.exit(f"{results} has no tasks: run the workflow first")
    return np.mean(means, axis=0)


def main(results: Path) -> None:
    for name, trained in _TRAINED.items():
        packaged, retrained = (accuracies(results, g) for g in (name, str(results / trained)))
        print(f"{name}: packaged {packaged.round(4)}, retrained {retrained.round(4)}")
        if np.abs(packaged - retrained).max() > _TOLERANCE:
            sys.exit(f"the packaged {name} g is out of date: run `snakemake ship`")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
