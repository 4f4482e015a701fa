"""Train the default g: the loss on queries of many tasks, by Adam; then its judge."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np
from autograd import grad, value_and_grad
from autograd.tracer import getval
from scipy.optimize import minimize
from scipy.sparse import csr_array

from fewlabel.text.vectors import wordllama_table
from fewlabel.text.words import WordCounts
from fewlabel.transfer.default.fit import Solution, apply_g
from fewlabel.transfer.default.function import DefaultG
from fewlabel.transfer.default.judge import verdicts
from fewlabel.transfer.default.parameters import (
    AXES,
    JUDGE_PARTS,
    JUDGED,
    Parameters,
    untrained,
)
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.default.tone import tone_axes
from fewlabel.transfer.gradients import flatten, log_softmax, product, sigmoid
from fewlabel.transfer.interface import Examples, as_members
from fewlabel.transfer.scoring import Scoring

_JUDGED_SHARE = 0.8  # of the steps: the last, in which g changes little
_JUDGED_QUERIES = 80
_JUDGE_STEPS = 120
_JUDGE_DECAY = dict(zip(JUDGE_PARTS, (7e-4, 1e-4, 1e-4), strict=True))  # tasks are few, texts many
_OF_WORDS = ("trait gates", "task gates", "views", "vectors", "graph views", "topics")
_OFF = -12.0
# Each part of g that can be left out: (parameter, place, the value at which it is held).
ABLATIONS: dict[str, list[tuple[str, Any, float]]] = {
    "nothing": [],  # the control, trained for as many steps as the others
    "vectors": [("views", np.s_[0, 0], _OFF)],
    "words": [("views", np.s_[0, 1], _OFF)],
    "ngrams": [("views", np.s_[0, 2], _OFF)],
    "tone": [("tone shares", np.s_[0], 2 * _OFF)],
    "statistics": [("task gates", np.s_[:], 0.0)],
    "near-words": [("vectors", np.s_[:], 0.0), ("topics", np.s_[0], _OFF)],
    "graph": [
        ("votes", np.s_[..., 1], 0.0),
        ("votes by task", np.s_[:, 1], 0.0),
        ("graph in rounds", np.s_[:], _OFF),
    ],
    "self-training": [("votes", np.s_[..., 2], 0.0), ("votes by task", np.s_[:, 2], 0.0)],
}


class Episode(NamedTuple):
    examples: Examples
    queries: WordCounts
    answers: np.ndarray  # as the examples' labels, or below 0 for no class
    embeddings: np.ndarray | None = None  # of the queries
    pile_answers: np.ndarray | None = None
    catch_all: int | None = None  # the class that takes what fits no other


class Hearing(NamedTuple):
    """What the judge saw of an episode, and the truth."""

    task_signs: np.ndarray
    text_signs: np.ndarray
    truth: np.ndarray  # queries × JUDGED
    weights: np.ndarray  # the same shape


def loss(g: Parameters, episode: Episode, hearings: list[Hearing] | None = None) -> float:
    """Mostly the Brier score: the log loss alone lets a few hopeless queries set the confidence."""
    axes = tone_axes(getval(g["tone axes"]))
    outcome = apply_g(g, Statistics(episode.examples, wordllama_table(), axes))
    scoring = outcome.weights.score(episode.queries, episode.embeddings)
    truth = as_members(episode.answers, episode.examples.n_classes)
    if outcome.judged_signs is None:  # several labels a text
        paid = 2 * (sigmoid(scoring.scores) - truth) ** 2 + 0.2 * _log_loss(scoring.scores, truth)
        return anp.sum(paid) / max(truth.sum(), len(truth))
    logs, weights = log_softmax(scoring.scores), _emphasis(scoring)
    paid = anp.sum(2 * (anp.exp(logs) - truth) ** 2 - 0.1 * truth * logs, axis=1)
    if hearings is not None:
        hearings.append(_hear(outcome.judged_signs, scoring, episode.answers))
    fits = weights * (episode.answers >= 0)
    return paid @ fits / max(fits.sum(), 1) + _stray_loss(outcome.solution, episode)


def learn_default_g(
    episodes: Iterable[Episode],
    steps: int,
    rate: float,
    decay: float,
    without: str | None = None,
    tones: np.ndarray | float = 0,
) -> DefaultG:
    """All of g but the axes of its `tones`, and what it does with an encoder."""
    g = untrained()
    g["tone axes"] += tones
    free = {part: 1 - is_of_encoder for part, is_of_encoder in _of_encoder().items()}
    for name, place, value in ABLATIONS[without] if without else []:
        g[name][place], free[name][place] = value, 0
    return _learn(g, free, episodes, steps, rate, decay)


def learn_encoder_part(
    g: DefaultG, episodes: Iterable[Episode], steps: int, rate: float, decay: float
) -> DefaultG:
    """Only the numbers that play no part without an encoder."""
    return _learn(g.parameters, _of_encoder(), episodes, steps, rate, decay)


def _of_encoder() -> Parameters:
    marks = {part: np.zeros_like(values) for part, values in untrained().items()}
    marks["encoder"][:] = marks["judge level"][AXES["judge level"][0].index("encoder")] = 1
    return marks


def _learn(
    whole: Parameters,
    free: Parameters,
    episodes: Iterable[Episode],
    steps: int,
    rate: float,
    decay: float,
) -> DefaultG:
    """One step an episode. `decay` pulls g towards where it started, above all where
    it weighs words, since there it could learn the training corpora by heart.
    """
    fixed = (*JUDGE_PARTS, "tone axes")
    g = {part: values for part, values in whole.items() if part not in fixed and free[part].any()}
    start, unflatten = flatten(g)
    is_free = flatten({part: free[part] for part in g})[0]
    pulls = flatten({part: v * 0 + (1 if part in _OF_WORDS else 0.1) for part, v in g.items()})[0]
    position, mean, square = start, np.zeros_like(start), np.zeros_like(start)
    hearings: list[Hearing] = []

    def paid(position: np.ndarray, episode: Episode, record: list[Hearing] | None) -> float:
        return loss(whole | unflatten(position), episode, record)

    for step, episode in zip(range(1, steps + 1), episodes, strict=False):
        record = hearings if step > (1 - _JUDGED_SHARE) * steps else None
        slope = grad(paid)(position, episode, record) + decay * pulls * (position - start)
        slope *= is_free / max(1.0, float(np.linalg.norm(slope)))
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        pace = rate * min(1, step / 20) * (1 - step / steps)
        position = position - pace * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-4)
    judge = learn_judge(whole, hearings, free) if hearings else {}
    return DefaultG(whole | unflatten(position) | judge)


def learn_judge(
    g: Parameters, hearings: list[Hearing], free: Parameters | None = None
) -> Parameters:
    """By the log loss, on all the hearings at once. `free` marks the numbers that may move."""
    untaught = {part: g[part] for part in JUDGE_PARTS}
    is_free = 1 if free is None else flatten({part: free[part] for part in JUDGE_PARTS})[0]
    of_tasks = np.array([each.task_signs for each in hearings], np.float32)
    sizes = [len(each.truth) for each in hearings]
    tasks = csr_array(np.eye(len(sizes), dtype=np.float32))[np.repeat(np.arange(len(sizes)), sizes)]
    signs, truth, weights = (
        np.concatenate(part).astype(np.float32) for part in list(zip(*hearings, strict=True))[1:]
    )
    weights /= weights[:, 0].sum()
    centre, unflatten = flatten(untaught)
    decay = flatten({part: 0 * v + _JUDGE_DECAY[part] for part, v in untaught.items()})[0]

    def objective(moves: np.ndarray) -> float:
        level, slopes, units = unflatten((centre + is_free * moves).astype(np.float32)).values()
        network = {"level": product(tasks, of_tasks @ level), "slopes": slopes, "units": units}
        paid = (weights * _log_loss(verdicts(network, signs), truth)).astype(np.float64)
        return anp.sum(paid) + anp.sum(decay * moves**2)

    start = np.random.default_rng(0).normal(0, 0.1, len(centre))
    options = {"maxiter": _JUDGE_STEPS}
    found = minimize(value_and_grad(objective), start, jac=True, method="L-BFGS-B", options=options)
    return unflatten(centre + is_free * found.x)


def _emphasis(scoring: Scoring) -> np.ndarray:
    """More weight on answers that are seldom given. Going by the answer keeps them calibrated."""
    best = scoring.probabilities.argmax(axis=1)
    weights = (np.bincount(best)[best] + 5) ** -0.5
    return weights / weights.mean()


def _hear(of_task: np.ndarray, scoring: Scoring, answers: np.ndarray) -> Hearing:
    is_stray, is_right = answers < 0, scoring.probabilities.argmax(axis=1) == answers
    truth = np.column_stack([{"stray": is_stray, "right": is_right}[name] for name in JUDGED])
    both = np.column_stack([np.ones(len(answers)), ~is_stray])
    assert scoring.judgement.signs is not None
    parts = (part[:_JUDGED_QUERIES] for part in (scoring.judgement.signs, truth, both))
    return Hearing(of_task, *parts)


def _stray_loss(solution: Solution, episode: Episode) -> float:
    """Training knows which class takes the rest, and which of the pile's texts have no topic."""
    assert solution.catch_all is not None
    logs = log_softmax(anp.concatenate([solution.catch_all.log_odds, np.zeros(1)])[None])[0]
    paid = -0.2 * logs[-1 if episode.catch_all is None else episode.catch_all]
    if solution.soft is not None and episode.pile_answers is not None:
        topicless = (episode.pile_answers < 0) | (episode.pile_answers == episode.catch_all)
        for odds in solution.soft.stray_odds:
            paid += 0.4 * anp.mean(_log_loss(odds, topicless))
    return paid


def _log_loss(log_odds: np.ndarray, truth: np.ndarray) -> np.ndarray:
    return anp.logaddexp(0, log_odds) - truth * log_odds
