"""The many trained g as methods, on words that are counted once for them all."""

import json
from functools import cache
from pathlib import Path

from fewlabel.study.do_ng.names import FROM, MIX
from fewlabel.study.do_ng.solved import solved
from fewlabel.study.harness.measures import Answer
from fewlabel.study.harness.trials import Corpus, Trial
from fewlabel.transfer.do_ng.function import DoNgG


def learned(
    corpus: Corpus, trial: Trial, models: dict[str, str], any_case: bool = False
) -> dict[str, Answer]:
    """Every g of the trial's seed and case. `models` has a file for each training corpus."""
    return {
        f"{method}{FROM}{source}{f'/{case}' if any_case else ''}": _answer(corpus, trial, g)
        for source, path in models.items()
        for (seed, case, method), g in load_variants(path).items()
        if seed == trial.seed and (any_case or case == trial.case)
    }


def mixed(corpus: Corpus, trial: Trial, models: dict[str, dict[str, str]]) -> dict[str, Answer]:
    """`models` has g files by seed, and then by method."""
    return {
        f"{method}{FROM}{MIX}": _answer(corpus, trial, _load_g(path))
        for method, path in models[str(trial.seed)].items()
    }


@cache
def load_variants(path: str | Path) -> dict[tuple[int, str, str], DoNgG]:
    entries = json.loads(Path(path).read_bytes())
    return {(e["seed"], e["case"], e["method"]): DoNgG.from_dict(e["g"]) for e in entries}


@cache
def _load_g(path: str) -> DoNgG:
    return DoNgG.from_dict(json.loads(Path(path).read_bytes()))


def _answer(corpus: Corpus, trial: Trial, g: DoNgG) -> Answer:
    tally, queries, _ = solved(corpus, trial.task)
    return Answer.from_scores(queries @ g.theta(tally))
