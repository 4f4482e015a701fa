"""A word model that learns from a pile which a model with an encoder has labelled."""

from dataclasses import replace

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import expit, log_expit, log_softmax, logit

from fewlabel.transfer.default.digest import room_for_pile
from fewlabel.transfer.default.fit import Solution, Task, apply_g, conclude
from fewlabel.transfer.default.function import DefaultG
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.default.weights import DefaultWeights
from fewlabel.transfer.interface import Examples
from fewlabel.transfer.scoring import Scoring

_NOISE = 0.6  # of a taught label, about that of an example
_UNHEARD = 1e3  # noise that leaves a text out of a fit
_EXAM_STEP = 5
_TYPICAL_LOG_SLOPE = 2.2
_OFFSET_PRIOR, _SLOPE_PRIOR = 4.0, 8.0  # precisions
_PRIOR_TEXTS = 5  # on which the judge is taken to be right already


def distil_g(function: DefaultG, examples: Examples) -> DefaultWeights:
    """`examples` has an encoder's vectors and a pile. The weights need no such vectors.

    The pupil first learns without a fifth of the pile. Its probabilities and its confidence are
    matched to the teacher's on that exam, as they must hold for new texts.
    """
    g, m, k = function.parameters, len(examples.labels), examples.n_classes
    table, axes, n_pile = function.table, function.tone_axes, len(examples.counts) - m
    seen = m + min(n_pile, room_for_pile(m - examples.n_names, examples.n_names, k))
    teacher = apply_g(g, Statistics(examples.take(np.arange(seen)), table, axes))
    lesson = teacher.weights.score(examples.counts, examples.embeddings)
    task = Task(g, Statistics(replace(examples, embeddings=None), table, axes))
    several, labels = task.statistics.several, lesson.probabilities.copy()
    labels[:m] = examples.members
    if not several:  # a stray is an example of no class
        stray = lesson.judgement.stray[:, None] * (np.arange(len(labels)) >= m)[:, None]
        labels = np.hstack([labels * (1 - stray), stray])

    def pupil(duals: np.ndarray, slopes: np.ndarray, offsets: np.ndarray) -> DefaultWeights:
        solution: Solution = teacher.solution._replace(
            duals=duals[:, :k] * slopes,
            offsets=offsets,
            signs=teacher.solution.signs | {"log sharpness": np.log(slopes).mean()},
            background=duals[:, -1],
            n_taught=n_pile,
        )
        return conclude(g, task.space, solution).weights

    exam, noise = np.arange(0, n_pile, _EXAM_STEP), np.full(n_pile, _NOISE)
    duals = task.refit(noise, labels)
    noise[exam] = _UNHEARD
    trial, questions = task.refit(noise, labels), examples.counts.take(m + exam)
    scores = pupil(trial, np.ones(k), np.zeros(k)).score(questions).scores
    slopes, offsets = _calibration(scores, labels[m + exam, :k], several)
    weights = pupil(duals, slopes, offsets)
    if weights.judge is None:
        return weights
    shifts = _judge_shifts(pupil(trial, slopes, offsets).score(questions), lesson, m + exam)
    network = weights.judge.network
    level = network["level"] + np.pad(shifts, (0, len(network["level"]) - len(shifts)))
    return replace(weights, judge=replace(weights.judge, network=network | {"level": level}))


def _calibration(
    scores: np.ndarray, labels: np.ndarray, several: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Each class's slope and offset, by the log loss. Classes that compete share one slope."""
    k, middle = scores.shape[1], scores.mean(axis=0) * several
    scores, mass = scores - middle, 1 if several else labels.sum(axis=1, keepdims=True)
    usual = logit((labels.sum(axis=0) + 0.1) / (len(labels) + 0.2)) - 0.5 if several else 0
    priors = np.repeat([1, _SLOPE_PRIOR, _OFFSET_PRIOR / (1 + 15 * several)], [1, k, k])

    def lines(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        shared, own, offsets = np.split(values, [1, 1 + k])
        return np.exp(_TYPICAL_LOG_SLOPE + shared + several * own), usual + offsets

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        slopes, offsets = lines(values)
        odds = scores * slopes + offsets
        logs = log_expit(odds) if several else log_softmax(odds, axis=1)
        paid = -np.sum(labels * logs + several * (1 - labels) * (logs - odds))
        errors = mass * np.exp(logs) - labels
        by_slope = slopes * np.sum(errors * scores, axis=0)
        gradient = np.hstack([by_slope.sum(), several * by_slope, errors.sum(axis=0)])
        return paid + priors @ values**2 / 2, gradient + priors * values

    bounds = [(-4, 4)] * (1 + k) + [(None, None)] * k
    slopes, offsets = lines(minimize(loss, np.zeros(len(priors)), jac=True, bounds=bounds).x)
    return slopes, offsets - slopes * middle


def _judge_shifts(answers: Scoring, lesson: Scoring, rows: np.ndarray) -> list[float]:
    """In the log odds of a stray and of a right answer, to where the teacher expects them."""
    chances, best = lesson.probabilities[rows], answers.scores.argmax(axis=1)
    stray, right = lesson.judgement.stray[rows], lesson.judgement.right[rows]
    of_answer, top = chances[np.arange(len(rows)), best], chances.max(axis=1)
    right = np.where(of_answer == top, right, (1 - right) * of_answer / (1 - top + 1e-9))

    def shift(ours: np.ndarray, theirs: np.ndarray, weights: np.ndarray | int) -> float:
        odds = logit(ours.clip(1e-6, 1 - 1e-6))

        def excess(by: float) -> float:
            return float(np.sum(weights * (expit(odds + by) - theirs))) + _PRIOR_TEXTS * by / 4

        return float(brentq(excess, -len(rows), len(rows)))

    judged = answers.judgement
    return [shift(judged.stray, stray, 1), shift(judged.right, right, 1 - stray)]
