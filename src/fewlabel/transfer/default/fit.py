"""A task's classifier under g. Training differentiates this very code."""

from dataclasses import replace
from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np

from fewlabel.transfer.default.briefing import brief_judge
from fewlabel.transfer.default.feedback import column_lengths, feedback
from fewlabel.transfer.default.large import fit_products
from fewlabel.transfer.default.margin import Fit, fit_kernel
from fewlabel.transfer.default.parameters import Parameters
from fewlabel.transfer.default.propagation import SoftLabels, learn_from_pile
from fewlabel.transfer.default.several import label_odds
from fewlabel.transfer.default.signs import balance, left_out_signs
from fewlabel.transfer.default.space import Space, with_zero_row
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.default.strays import CatchAll, find_catch_all
from fewlabel.transfer.default.weights import DefaultWeights

# The most documents for which the kernel is built. The pile fills what the examples leave.
KERNEL_LIMIT = 2_500


class Solution(NamedTuple):
    """A document's scores are its kernel row times the duals, plus the offsets."""

    duals: np.ndarray
    offsets: np.ndarray
    signs: dict[str, Any]
    catch_all: CatchAll | None = None
    soft: SoftLabels | None = None
    background: np.ndarray | None = None


class Outcome(NamedTuple):
    weights: DefaultWeights
    solution: Solution
    judged_signs: np.ndarray | None  # of the task


def apply_g(g: Parameters, statistics: Statistics) -> Outcome:
    space = Space(g, statistics)
    noise = _noise(g, space)
    m = statistics.n_labelled
    if m > KERNEL_LIMIT:
        fit = fit_products(space.kernel_times, noise, statistics.members)
    else:
        fit = fit_kernel(space.kernel[:m, :m], noise, statistics.members)
    if statistics.several:
        pile_scores = space.kernel[m:, :m] @ fit.duals if m <= KERNEL_LIMIT else fit.scores[:0]
        slopes, offsets, threshold = label_odds(g, statistics, fit, pile_scores)
        solution = Solution(fit.duals * slopes, offsets, {})
        return Outcome(replace(_weights(g, space, solution), threshold=threshold), solution, None)
    solution = _one_label(g, space, noise, fit)
    judge, probes, of_task = brief_judge(
        g, space, solution.signs, solution.catch_all, solution.soft, solution.background
    )
    weights = replace(_weights(g, space, solution), judge=judge, probes=probes)
    return Outcome(weights, solution, of_task)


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


def _one_label(g: Parameters, space: Space, noise: np.ndarray, fit: Fit) -> Solution:
    statistics = space.statistics
    signs = left_out_signs(statistics, fit)
    duals, offsets = fit.duals, balance(g, statistics, fit)
    unseen = statistics.examples_of == 0
    offsets = offsets + statistics.decide(g, "unseen offset") * (unseen - unseen.mean())
    sharpness = statistics.decide(g, "sharpness", signs) + space.with_encoder["sharpness"]
    prior = statistics.decide(g, "size prior") * statistics.log_sizes
    catch_all = soft = background = None
    if statistics.n_labelled <= KERNEL_LIMIT:
        catch_all = find_catch_all(g, statistics, space.cosines)
        by_chance, by_looseness = statistics.decide(g, "catch-all prior")
        prior = prior + by_chance * catch_all.chances + by_looseness * catch_all.looseness
    if catch_all is not None and statistics.n_documents > statistics.n_labelled:
        pile = learn_from_pile(g, space, noise, duals, offsets, signs, catch_all)
        duals, offsets, prior = pile.duals, pile.offsets, prior + pile.prior
        soft, background, signs = pile.soft, pile.background, pile.soft.signs
        sharpness += statistics.of_task["pile"] * statistics.decide(g, "pile sharpness", signs)
    signs = signs | {"log sharpness": sharpness}
    scale = anp.exp(sharpness)
    return Solution(duals * scale, offsets * scale + prior, signs, catch_all, soft, background)


def _weights(g: Parameters, space: Space, solution: Solution) -> DefaultWeights:
    statistics = space.statistics
    by_view, bias = space.classifier(solution.duals)
    lean, gain, threshold = statistics.decide(g, "vectors")
    # Many examples say more about a class than its nearest words do.
    fade = 1 / (1 + statistics.n_examples / statistics.n_classes / 32)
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
        tempering_power=0 if statistics.several else tempering,
    )
