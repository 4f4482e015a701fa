"""What a fit tells its judge about the task. No gradient passes through here."""

from typing import Any, NamedTuple

import numpy as np

from fewlabel.transfer.default.judge import Judge
from fewlabel.transfer.default.parameters import JUDGE_PARTS, PILE_ONLY, Parameters
from fewlabel.transfer.default.propagation import SoftLabels
from fewlabel.transfer.default.space import Space
from fewlabel.transfer.default.strays import CatchAll
from fewlabel.transfer.gradients import held


class Briefing(NamedTuple):
    judge: Judge
    probes: dict[str, np.ndarray]  # weights for likeness to the examples, and to the pile's strays
    of_task: np.ndarray  # the signs that set the judge's level


def brief_judge(
    g: Parameters,
    space: Space,
    signs: dict[str, Any],
    catch_all: CatchAll | None,
    soft: SoftLabels | None,
    background: np.ndarray | None,
) -> Briefing:
    statistics, nothing = space.statistics, np.zeros(space.statistics.n_classes)
    duals = np.zeros((statistics.n_documents, 2))
    duals[: statistics.n_labelled, 0] = statistics.anchors.mean(axis=1)
    duals[:, 1] = 0 if background is None else background
    by_view, bias = space.classifier(duals)
    probes = {name: held(table) for name, table in space.as_tables(by_view).items()}
    probes["bias"] = held(bias * [0, 1] - space.encoder_shift(by_view))
    of_class = {
        "catch-all": nothing if catch_all is None else held(catch_all.chances),
        "looseness": nothing if catch_all is None else catch_all.looseness,
        "share": nothing if soft is None else held(soft.log_shares),
        "rarity": nothing if catch_all is None else catch_all.rarity,
        "size": np.tanh(statistics.log_sizes),
    }
    signs = dict.fromkeys(PILE_ONLY, 0.0) | {name: held(value) for name, value in signs.items()}
    signs["catch-all"] = of_class["catch-all"].sum()
    # Opinionated texts are often sorted by what words tell poorly, unless the examples show it.
    signs["untested opinions"] = 2 * signs["untested"] * statistics.of_task["opinions"]
    signs["encoder"] = held(space.encoder_share)
    network = {part: held(g[part]) for part in JUDGE_PARTS}
    judge, of_task = Judge.of(network, statistics, held(space.vectors), of_class, signs)
    return Briefing(judge, probes, of_task)
