"""A task's classifier under g. Training differentiates this very code."""

from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np

from fewlabel.transfer.default.briefing import brief_judge
from fewlabel.transfer.default.digest import MOST_PILE, digest_rows, room_for_examples
from fewlabel.transfer.default.feedback import column_lengths, feedback
from fewlabel.transfer.default.large import Products, fit_products, solve_products
from fewlabel.transfer.default.margin import fit_kernel
from fewlabel.transfer.default.parameters import Parameters
from fewlabel.transfer.default.propagation import (
    PileLabeller,
    SoftLabels,
    learn_from_pile,
    log_shares_of,
)
from fewlabel.transfer.default.rivalry import with_rivals
from fewlabel.transfer.default.several import label_odds
from fewlabel.transfer.default.signs import balance, left_out_signs
from fewlabel.transfer.default.space import Space, with_zero_row
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.default.strays import CatchAll, find_catch_all
from fewlabel.transfer.default.weights import DefaultWeights
from fewlabel.transfer.gradients import sigmoid
from fewlabel.transfer.scoring import softmax


class Solution(NamedTuple):
    """A document's scores are its kernel row times the duals, plus the offsets."""

    duals: np.ndarray
    offsets: np.ndarray
    signs: dict[str, Any]
    threshold: float | None = None  # of a label's probability, if a text may have several
    catch_all: CatchAll | None = None
    soft: SoftLabels | None = None
    background: np.ndarray | None = None
    n_taught: int = 0  # texts of the pile that a teacher labelled


class Outcome(NamedTuple):
    weights: DefaultWeights
    solution: Solution
    judged_signs: np.ndarray | None  # of the task


class Task:
    """A task's documents as points, and their fit to the labelled ones."""

    def __init__(self, g: Parameters, statistics: Statistics) -> None:
        self.statistics, self.space = statistics, Space(g, statistics)
        self.noise, m = _noise(g, self.space), statistics.n_labelled
        self.is_large = (
            statistics.n_examples > room_for_examples(statistics.n_classes)
            or statistics.n_documents - m > MOST_PILE
        )
        self._kernel: Any
        if self.is_large:
            self._kernel = Products.of(self.space)
            kernel: Any = self._kernel.take(slice(m))
            self.fit = fit_products(kernel, self.noise, statistics.members)
        else:
            self._kernel = self.space.kernel
            kernel = self._kernel[:m, :m]
            self.fit = fit_kernel(kernel, self.noise, statistics.members)
        self.duals = self.fit.duals
        if not statistics.several:
            self.duals = with_rivals(self.duals, kernel, self.noise, statistics.members)

    @cached_property
    def pile_scores(self) -> np.ndarray:
        m = self.statistics.n_labelled
        if m == self.statistics.n_documents:
            return self.fit.scores[:0]
        if self.is_large:
            return self._kernel(self._padded(self.duals, self.duals.shape[1]))[m:]
        return self._kernel[m:, :m] @ self.duals

    def refit(self, pile_noise: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """The duals for labels of all the documents, which may have further columns."""
        noise = anp.concatenate([self.noise, pile_noise])
        if self.is_large:
            start = self._padded(self.fit.duals, labels.shape[1])
            duals = solve_products(self._kernel, noise, labels, start)[0]
        else:
            duals = fit_kernel(self._kernel, noise, labels).duals
        if self.statistics.several:
            return duals
        return with_rivals(duals, self._kernel, noise, labels[:, :-1])

    def _padded(self, duals: np.ndarray, n_columns: int) -> np.ndarray:
        missing = (0, self.statistics.n_documents - len(duals)), (0, n_columns - duals.shape[1])
        return np.pad(duals, missing)


def apply_g(g: Parameters, statistics: Statistics) -> Outcome:
    task = Task(g, statistics)
    if statistics.several:
        slopes, offsets, threshold = label_odds(g, statistics, task.fit, task.pile_scores)
        return conclude(g, task.space, Solution(task.fit.duals * slopes, offsets, {}, threshold))
    return conclude(g, task.space, _one_label(g, task))


def conclude(g: Parameters, space: Space, solution: Solution) -> Outcome:
    """The classifier that a solution stands for, with its judge if a text has one label."""
    weights = _weights(g, space, solution)
    if space.statistics.several:
        return Outcome(weights, solution, None)
    judge, probes, of_task = brief_judge(
        g, space, solution.signs, solution.catch_all, solution.soft, solution.background
    )
    return Outcome(replace(weights, judge=judge, probes=probes), solution, of_task)


def _noise(g: Parameters, space: Space) -> np.ndarray:
    """How loosely each labelled document is fitted."""
    statistics = space.statistics
    by_size = statistics.decide(g, "noise by size") * 2 * np.tanh(statistics.log_sizes / 2)
    n = statistics.n_examples
    of_examples = np.ones(n) if statistics.several else anp.exp(by_size)[statistics.labels[:n]]
    plain, doubt = anp.exp(statistics.decide(g, "name noise", statistics.of_names)).T
    # A class without examples has only its name to go by, however the others' mislead.
    plain = plain * anp.exp(space.with_encoder["name noise"])
    of_names = plain + doubt * (1 - statistics.of_names["no examples"])
    return anp.exp(space.log_noise) * anp.concatenate([of_examples, of_names]) / statistics.weights


def _one_label(g: Parameters, task: Task) -> Solution:
    statistics, space, fit = task.statistics, task.space, task.fit
    signs = left_out_signs(statistics, fit)
    duals, offsets = task.duals, balance(g, statistics, fit)
    unseen = statistics.examples_of == 0
    offsets = offsets + statistics.decide(g, "unseen offset") * (unseen - unseen.mean())
    offsets = offsets + statistics.decide(g, "wordless offset") * statistics.is_wordless
    sharpness = statistics.decide(g, "sharpness", signs) + space.with_encoder["sharpness"]
    prior = statistics.decide(g, "size prior") * statistics.log_sizes
    digest, soft, background = _digest(g, task), None, None
    catch_all = find_catch_all(g, digest.statistics, digest.cosines)
    by_chance, by_looseness = statistics.decide(g, "catch-all prior")
    prior = prior + by_chance * catch_all.chances + by_looseness * catch_all.looseness
    if statistics.n_documents > statistics.n_labelled:
        scores, heard = task.pile_scores + offsets, catch_all
        if task.is_large:
            soft, heard = _label_by_digest(g, task, digest, scores, anp.exp(sharpness), catch_all)
            soft = soft._replace(signs=soft.signs | signs)
        else:
            soft = PileLabeller(g, space, task.noise, duals, scores, signs, catch_all).label()
        pile = learn_from_pile(g, space, task.refit, duals, offsets, soft, heard)
        duals, offsets, prior = pile.duals, pile.offsets, prior + pile.prior
        background, signs = pile.background, soft.signs
        sharpness += statistics.of_task["pile"] * statistics.decide(g, "pile sharpness", signs)
    signs = signs | {"log sharpness": sharpness}
    scale = anp.exp(sharpness)
    return Solution(
        duals * scale, offsets * scale + prior, signs, None, catch_all, soft, background
    )


def _digest(g: Parameters, task: Task) -> Space:
    statistics = task.statistics
    if not task.is_large or len(rows := digest_rows(statistics.examples)) == statistics.n_documents:
        return task.space
    examples = statistics.examples.take(rows)
    return Space(g, Statistics(examples, statistics.table, statistics.tone_axes))


def _label_by_digest(
    g: Parameters, task: Task, digest: Space, scores: np.ndarray, scale: float, catch_all: CatchAll
) -> tuple[SoftLabels, CatchAll]:
    """The graph finds the strays. The more examples it lacks, the less it says of the classes."""
    statistics, noise, m = digest.statistics, _noise(g, digest), digest.statistics.n_labelled
    fit = fit_kernel(digest.kernel[:m, :m], noise, statistics.members)
    signs = left_out_signs(statistics, fit)
    soft = PileLabeller(g, digest, noise, fit.duals, scores, signs, catch_all).label()
    say = (statistics.n_examples / task.statistics.n_examples) ** 2
    by_graph, stray = soft.labels[:, :-1], sigmoid(soft.stray_odds[-1])[:, None]
    taken = stray * catch_all.chances
    among = softmax(say * np.log((by_graph - taken).clip(min=1e-9)) + (1 - say) * scale * scores)
    labels = np.hstack([among * (1 - stray) + taken, soft.labels[:, -1:]])
    soft = soft._replace(labels=labels, log_shares=log_shares_of(labels))
    return soft, catch_all._replace(rarity=say * catch_all.rarity)


def _weights(g: Parameters, space: Space, solution: Solution) -> DefaultWeights:
    statistics = space.statistics
    by_view, bias = space.classifier(solution.duals)
    lean, gain, threshold = statistics.decide(g, "vectors")
    # Many examples say more about a class than its nearest words do.
    fade = 1 / (1 + (statistics.n_examples + solution.n_taught) / statistics.n_classes / 32)
    vectors = by_view["vectors"]
    if not statistics.several:
        vectors = vectors - anp.mean(vectors, axis=1, keepdims=True)
    towards_words = fade * lean * feedback(vectors, statistics.table)
    by_view["vectors"] = vectors = vectors + towards_words
    middle = statistics.anchors.mean(axis=1) @ space.vectors[: statistics.n_labelled]
    tempering = anp.minimum(statistics.decide(g, "tempering"), 0.7)
    return DefaultWeights(
        table=statistics.table,
        words=statistics.words,
        buckets=statistics.buckets,
        trait_gates=space.trait_gates,
        task_gates=with_zero_row(space.task_gates),
        by_view=space.as_tables(by_view),
        peak_thresholds=(0.15 * anp.exp(threshold) * column_lengths(vectors)).astype(np.float32),
        peak_gain=(fade * gain).astype(np.float32),
        bias=bias + solution.offsets - middle @ towards_words - space.encoder_shift(by_view),
        tone_axes=statistics.tone_axes,
        tempering_power=0 if statistics.several or solution.n_taught else tempering,
        threshold=solution.threshold,
    )
