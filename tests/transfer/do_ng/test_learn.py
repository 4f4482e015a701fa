import numpy as np
import pytest
from scipy.optimize import LinearConstraint, minimize
from scipy.special import softmax
from sklearn.naive_bayes import MultinomialNB

from benchmarks.dual_kernel import DualG
from fewlabel.errors import InputError
from fewlabel.text.words import count_words
from fewlabel.transfer.do_ng.basis import GaussianBasis
from fewlabel.transfer.do_ng.learn import learn_g
from fewlabel.transfer.do_ng.problems import Problems, SolvedTask
from fewlabel.transfer.do_ng.solvers import solve_hinge
from fewlabel.transfer.do_ng.statistics import FLOORS


@pytest.fixture(scope="module")
def training(draw_tasks):
    return draw_tasks(50, seed=0)


@pytest.fixture(scope="module")
def unseen(draw_tasks):
    return draw_tasks(10, seed=1, queries=5)


def scores(g, tasks):
    return np.concatenate([task.queries @ g.theta(task.tally) for task in tasks])


@pytest.mark.parametrize("reading", ["task", "class"])
@pytest.mark.parametrize(("gamma", "c"), [(None, 1), (0.1, 0.1), (1, 1), (10, 0.3)])
def test_softmax_learner_agrees_with_the_explicit_dual_kernel(training, unseen, reading, gamma, c):
    (g,) = learn_g(Problems.of(training, reading), "softmax", [c], gamma)
    expected = DualG(training, reading, c, gamma).probabilities(unseen)
    assert expected.max() > 0.9
    np.testing.assert_allclose(softmax(scores(g, unseen), axis=1), expected, atol=0.01)


@pytest.mark.parametrize("gamma", [0.01, 1, 10])
def test_basis_reproduces_the_kernel(gamma):
    points = np.random.default_rng(0).normal(size=(200, 2))
    features = GaussianBasis(points, gamma).features(points)
    kernel = np.exp(-gamma * ((points[:, None] - points) ** 2).sum(axis=2))
    np.testing.assert_allclose(features @ features.T, kernel, atol=1e-4)


@pytest.mark.parametrize("c", [0.01, 1, 100])
def test_hinge_learner_solves_the_quadratic_program(c):
    rng = np.random.default_rng(0)
    queries, classes, size = 15, 3, 4
    rivals = np.arange(classes) != rng.integers(classes, size=(queries, 1))
    leads = rng.normal(0.4, 1, (queries, classes, size)) * rivals[..., None]
    slacks = np.repeat(np.eye(queries), classes, axis=0)
    margins = LinearConstraint(np.hstack([leads.reshape(-1, size), slacks]), lb=rivals.ravel())
    expected = minimize(
        lambda v: v[:size] @ v[:size] / (2 * c) + v[size:].sum(),
        np.zeros(size + queries),
        method="SLSQP",
        constraints=margins,
        tol=1e-12,
    )
    np.testing.assert_allclose(solve_hinge(leads, rivals, c), expected.x[:size], atol=1e-3)


def test_linear_g_is_naive_bayes_with_a_temperature(training, unseen):
    (g,) = learn_g(Problems.of(training, "task"), "softmax", [1])
    inverse_temperature = g.surface.slopes[0] / g.scale[0]
    assert inverse_temperature > 0
    for task in unseen:
        bayes = MultinomialNB(alpha=1e-9).fit(task.tally.documents.matrix, task.tally.labels)
        floored = np.maximum(bayes.feature_log_prob_.T, np.log(FLOORS[0]))
        expected = softmax(inverse_temperature * task.queries @ floored, axis=1)
        np.testing.assert_allclose(softmax(scores(g, [task]), axis=1), expected, atol=1e-5)


@pytest.mark.parametrize("loss", ["softmax", "hinge"])
def test_g_learns_from_tasks_of_different_sizes(draw_tasks, unseen, loss):
    tasks = draw_tasks(30, seed=2, classes=2) + draw_tasks(30, seed=3, classes=6, queries=2)
    problems = Problems.of(tasks, "task")
    (g,) = learn_g(problems, loss, [1], gamma=0.3)
    stacked = problems.scores(g)
    np.testing.assert_allclose(stacked[:30, :2], scores(g, tasks[:30]), atol=1e-8)
    np.testing.assert_allclose(stacked[30:], scores(g, tasks[30:]), atol=1e-8)
    assert np.isneginf(stacked[:30, 2:]).all()
    answers = np.concatenate([task.answers for task in unseen])
    assert (scores(g, unseen).argmax(axis=1) == answers).mean() > 0.6


def test_a_path_of_c_gives_the_same_g_as_each_c_alone(training, unseen):
    problems = Problems.of(training, "task")
    last = learn_g(problems, "softmax", [100, 1, 0.01], gamma=1)[-1]
    (alone,) = learn_g(problems, "softmax", [0.01], gamma=1)
    np.testing.assert_allclose(scores(last, unseen), scores(alone, unseen), atol=1e-3)


@pytest.mark.parametrize("loss", ["softmax", "hinge"])
@pytest.mark.parametrize("gamma", [None, 1])
def test_queries_with_no_known_word_teach_nothing(training, unseen, loss, gamma):
    tally = training[0].tally
    task = SolvedTask(tally, tally.align(count_words(["unheard", ""])), np.array([0, 1]))
    (g,) = learn_g(Problems.of([task], "task"), loss, [1], gamma)
    assert not scores(g, unseen).any()


def test_no_tasks_is_an_error():
    with pytest.raises(InputError, match="no tasks"):
        Problems.of([], "task")
