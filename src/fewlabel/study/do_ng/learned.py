"""The many trained variants of g as methods, on words that are counted once for them all."""

import json
from functools import cache
from pathlib import Path

from fewlabel.study.do_ng.names import FROM
from fewlabel.study.do_ng.solved import solved
from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.trials import Corpus, Trial
from fewlabel.transfer.do_ng.function import DoNgG


def learned(corpus: Corpus, trial: Trial, models: dict[str, str]) -> dict[str, Answer]:
    """Every g of the trial's seed. `models` has a file for each corpus that they come from."""
    tally, queries, _ = solved(corpus, trial.task)
    return {
        f"{method}{FROM}{source}": Answer.from_scores(queries @ g.theta(tally))
        for source, path in models.items()
        for method, g in load_variants(path)[trial.seed, trial.case].items()
    }


@cache
def load_variants(path: str | Path) -> dict[tuple[int, str], dict[str, DoNgG]]:
    """By seed and case, and then by the variant's name."""
    found: dict[tuple[int, str], dict[str, DoNgG]] = {}
    for entry in json.loads(Path(path).read_bytes()):
        variants = found.setdefault((entry["seed"], entry["case"]), {})
        variants[entry["method"]] = DoNgG.from_dict(entry["g"])
    return found
