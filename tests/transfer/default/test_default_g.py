from dataclasses import replace

import numpy as np
import pytest
from autograd import grad
from autograd.misc import flatten
from autograd.tracer import getval
from scipy.optimize import minimize
from scipy.special import expit, softmax

from fewlabel.text.vectors import wordllama_table
from fewlabel.text.words import count_words
from fewlabel.transfer import gradients
from fewlabel.transfer.default import fit as fit_module
from fewlabel.transfer.default import large, learn, margin
from fewlabel.transfer.default.function import DefaultG
from fewlabel.transfer.default.judge import verdicts
from fewlabel.transfer.default.learn import ABLATIONS, Episode, Hearing, learn_default_g, loss
from fewlabel.transfer.default.parameters import AXES, JUDGE_PARTS, untrained
from fewlabel.transfer.default.space import Space
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.functions import resolve_g
from fewlabel.transfer.interface import Examples


@pytest.fixture(scope="module")
def episode(tickets):
    names, labels = np.unique(tickets.labels[1:], return_inverse=True)
    examples = Examples(count_words(tickets.texts[1:] + tickets.pile[:25]), labels, len(names))
    answers = np.searchsorted(names, tickets.answers[:40])
    return Episode(examples, count_words(tickets.pile[:40]), answers)


@pytest.fixture
def exact(monkeypatch):
    monkeypatch.setattr(margin, "_TOLERANCE", 1e-7)


def test_the_margin_fit_minimises_its_loss(exact):
    rng = np.random.default_rng(0)
    points, noise = rng.normal(size=(40, 6)), rng.uniform(0.5, 2, 40)
    labels = softmax(4 * points[:, :3], axis=1)

    def objective(flat):
        scores = points @ flat.reshape(6, 3)
        paid = labels * (1 - scores).clip(min=0) ** 2 + (1 - labels) * scores.clip(min=0) ** 2
        return (paid / noise[:, None]).sum() + flat @ flat

    best = minimize(objective, np.zeros(18), tol=1e-10).x.reshape(6, 3)
    fit = margin.fit_kernel(points @ points.T, noise, labels)
    np.testing.assert_allclose(fit.scores, points @ best, atol=2e-3)


def test_the_variance_gives_ridge_regressions_left_out_scores():
    rng = np.random.default_rng(0)
    points, noise = rng.normal(size=(8, 500)) / 22, np.full(8, 0.5)
    kernel, labels = points @ points.T + 10, np.eye(2)[np.arange(8) % 2]
    fit = margin.fit_kernel(kernel, noise, labels)
    refitted = kernel[0, 1:] @ np.linalg.solve(kernel[1:, 1:] + np.diag(noise[1:]), labels[1:])
    np.testing.assert_allclose(fit.left_out[0], refitted, atol=1e-6)


def test_left_out_scores_are_those_of_refits_with_many_classes():
    rng, classes = np.random.default_rng(0), np.arange(90) % 30
    points = (rng.normal(size=(30, 60))[classes] + 1.5 * rng.normal(size=(90, 60))) / 14
    kernel, noise, labels = points @ points.T + 10, np.full(90, 0.3), np.eye(30)[classes]
    found = margin.fit_kernel(kernel, noise, labels).left_out[:30]
    refitted = np.zeros((30, 30))
    for row in range(30):
        rest = np.arange(90) != row
        fit = margin.fit_kernel(kernel[rest][:, rest], noise[rest], labels[rest])
        refitted[row] = kernel[row, rest] @ fit.duals
    lead, true_lead = (
        (s.diagonal() - np.sort(s - 9 * np.eye(30))[:, -1]) for s in (found, refitted)
    )
    assert lead.mean() == pytest.approx(true_lead.mean(), abs=0.03)


def test_kernel_products_match_the_kernel(episode):
    rng, examples = np.random.default_rng(0), episode.examples
    embeddings = rng.normal(size=(len(examples.counts), 8)).astype(np.float32)
    statistics = Statistics(
        Examples(examples.counts, examples.labels, examples.n_classes, embeddings),
        wordllama_table(),
    )
    space, duals = (
        Space(resolve_g("default").parameters, statistics),
        rng.normal(size=(len(embeddings), 3)),
    )
    products = large.Products.of(space)
    np.testing.assert_allclose(products(duals), space.kernel @ duals, atol=1e-3)
    np.testing.assert_allclose(products.take(slice(9)).built(), space.kernel[:9, :9], atol=1e-4)


def test_the_fit_for_many_examples_agrees_with_the_kernel(tickets, monkeypatch):
    names, labels = np.unique(tickets.answers, return_inverse=True)
    examples, queries = (
        Examples(count_words(tickets.pile), labels, len(names)),
        count_words(tickets.texts),
    )
    g = resolve_g("default")
    direct = g.fit(examples).score(queries).scores
    monkeypatch.setattr(fit_module, "room_for_examples", lambda _: 10)
    by_products = g.fit(examples).score(queries).scores
    np.testing.assert_allclose(softmax(by_products, axis=1), softmax(direct, axis=1), atol=0.06)


@pytest.fixture(scope="module")
def episodes(tickets):
    """Between them they reach every part of g: names, classes without examples, an encoder."""
    names, labels = np.unique(tickets.labels, return_inverse=True)
    rows = np.flatnonzero(labels > 0)[1:]
    texts = [*np.array(tickets.texts)[rows], *names, *tickets.pile[:25]]
    embeddings = np.eye(8, dtype=np.float32)[
        np.random.default_rng(0).integers(8, size=len(texts) + 40)
    ]
    labels, answers = (
        np.append(labels[rows], range(len(names))),
        np.searchsorted(names, tickets.answers[:40]),
    )
    examples = Examples(count_words(texts), labels, len(names), embeddings[40:], n_names=len(names))
    one = Episode(
        examples, count_words(tickets.pile[:40]), answers, embeddings[:40], answers[:25] - 1
    )
    as_rows = np.eye(len(names), dtype=bool)
    several = replace(examples, labels=as_rows[labels])
    counts = count_words([*texts[: len(rows)], "", *names[1:]])
    wordless = Examples(counts, labels, len(names), n_names=len(names))
    return (
        one,
        one._replace(examples=several, answers=as_rows[answers]),
        Episode(wordless, one.queries, answers),
    )


@pytest.fixture(scope="module")
def slopes(episodes):
    """g off its untrained zeros, its gradient, and the loss with the cut values as they were."""
    rng, cut = np.random.default_rng(0), []
    g = {part: v + rng.normal(0, 0.03, v.shape) for part, v in untrained().items()}

    def run(function, g, value):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(margin, "_TOLERANCE", 1e-7)
            patch.setattr(gradients, "_value", value)
            return function(g)

    def total(g):
        return sum(loss(g, each) for each in episodes)

    def loss_at(moved):
        replay = iter(cut)
        return run(total, g | moved, lambda _: np.copy(next(replay)))

    return g, run(grad(total), g, lambda x: cut.append(getval(x)) or np.copy(cut[-1])), loss_at


@pytest.mark.slow
@pytest.mark.parametrize("part", [part for part in AXES if part not in (*JUDGE_PARTS, "tone axes")])
def test_gradients_match_finite_differences(slopes, part):
    g, gradient, loss_at = slopes
    length = np.linalg.norm(gradient[part])
    assert length > 0
    aside = np.random.default_rng(0).normal(size=g[part].shape)
    direction = gradient[part] / length + aside / np.linalg.norm(aside) / 2
    # The hinge has kinks, and one may lie to either side.
    slopes = [(loss_at({part: g[part] + s * direction}) - loss_at({})) / s for s in (4e-3, -4e-3)]
    found = (gradient[part] * direction).sum()
    assert pytest.approx(found, 0.03, 2e-4) in [*slopes, np.mean(slopes)]


def test_the_judge_learns_the_odds_that_its_hearings_were_drawn_from():
    rng, g = np.random.default_rng(0), untrained()
    signs = rng.normal(size=(4000, len(g["judge slopes"])))
    chances = expit(signs[:, :2] * [2, -1] + [-1, 1])
    constant = np.eye(len(g["judge level"]))[0]
    hearing = Hearing(constant, signs, rng.random(chances.shape) < chances, np.ones(chances.shape))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learn, "_JUDGE_DECAY", dict.fromkeys(JUDGE_PARTS, 0.003))
        judge = learn.learn_judge({part: g[part] for part in JUDGE_PARTS}, [hearing])
    level, slopes, units = (judge[part] for part in JUDGE_PARTS)
    found = expit(verdicts({"level": level[0], "slopes": slopes, "units": units}, signs))
    assert np.abs(found - chances).mean() < 0.05


def test_the_margin_fits_gradients_match_finite_differences(exact):
    rng = np.random.default_rng(1)
    points, outer = rng.normal(size=(20, 5)), rng.normal(size=(20, 3))
    start, unflatten = flatten([points, rng.uniform(1, 2, 20), softmax(points[:, :3], axis=1)])

    def value(flat):
        points, noise, labels = unflatten(flat)
        return (margin.fit_kernel(points @ points.T, noise, labels).duals * outer).sum()

    step = rng.normal(size=len(start)) * 1e-4
    change = (value(start + step) - value(start - step)) / 2
    assert grad(value)(start) @ step == pytest.approx(change, rel=0.01)


def test_training_lowers_the_loss_and_survives_a_file(episode):
    g = learn_default_g([episode] * 30, steps=30, rate=0.02, decay=0)
    stored = DefaultG.from_dict(g.to_dict())
    assert loss(stored.parameters, episode) < 0.9 * loss(untrained(), episode)


@pytest.mark.parametrize("part", sorted(set(ABLATIONS) - {"nothing"}))
def test_an_ablated_part_stays_off(episode, part):
    g = learn_default_g([episode] * 3, steps=3, rate=0.5, decay=0, without=part).parameters
    assert all(np.all(g[name][place] == value) for name, place, value in ABLATIONS[part])
